package dev.lockstep.life;

import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.search.LocalSoupSearch;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.util.Optional;
import java.util.function.Consumer;

/** Adapts a {@link LocalSoupSearch}, which may not import the public {@link Census}, to the service interface. */
final class LocalCensusBackend implements CensusBackend {
    private final LocalSoupSearch search;

    LocalCensusBackend(Rule rule, String symmetry, SoupSearchOptions options) {
        // A census file and a cluster's tasks know a rule only by its text, so that must not be the name of a file.
        search = new LocalSoupSearch(rule.spec().inNotation(), SoupSymmetry.parse(symmetry), options.execution);
    }

    @Override
    public Census count(SoupRange range, long minLifespan, Monitor monitor, Optional<Consumer<Census>> checkpoints) {
        Optional<Consumer<CensusData>> listener =
                checkpoints.map(consumer -> data -> consumer.accept(new Census(data)));
        return new Census(search.count(range, minLifespan, monitor, listener));
    }

    @Override
    public Device device() {
        return search.device();
    }

    @Override
    public String reason() {
        return search.reason();
    }

    @Override
    public void close() {
        search.close();
    }
}
