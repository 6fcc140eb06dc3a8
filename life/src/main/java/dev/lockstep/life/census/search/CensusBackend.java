package dev.lockstep.life.census.search;

import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Execution;
import java.util.Optional;
import java.util.function.Consumer;

/** Does the work of a {@link SoupSearch}: on this machine, or wherever another module sends it. */
public interface CensusBackend extends AutoCloseable {
    /** What to search, and the parts of {@link SoupSearchOptions}. */
    record Settings(RuleSpec rule, SoupSymmetry symmetry, Execution execution) {}

    /** As {@link SoupSearch#count(SoupRange, Monitor, Consumer)}. */
    CensusData count(SoupRange range, Monitor monitor, Optional<Consumer<CensusData>> checkpoints);

    Device device();

    String reason();

    @Override
    void close();
}
