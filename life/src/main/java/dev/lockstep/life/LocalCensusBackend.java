package dev.lockstep.life;

import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.search.LocalSoupSearch;
import dev.lockstep.life.census.soup.SoupSource;
import dev.lockstep.life.census.soup.SoupStream;
import dev.lockstep.life.census.soup.SoupSymmetry;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Optional;
import java.util.function.Consumer;

/** Adapts a {@link LocalSoupSearch}, which may not import the public {@link Census}, to the service interface. */
final class LocalCensusBackend implements CensusBackend {
    private final LocalSoupSearch search;

    /** Where the soups come from, unless they are made from seeds. */
    private final Optional<SoupStream> stream;

    /** Makes a backend for soups that are made from seeds. */
    LocalCensusBackend(Rule rule, SoupSymmetry symmetry, SoupSearchOptions options) {
        if (symmetry.isStdin()) {
            throw new RuleException("the soups of the symmetry stdin are read from a stream, and not made from seeds");
        }
        search = open(rule, symmetry, options);
        stream = Optional.empty();
    }

    /** Makes a backend for the soups of a stream. */
    LocalCensusBackend(Rule rule, SoupSymmetry symmetry, InputStream soups, String name, SoupSearchOptions options) {
        if (!symmetry.isStdin()) {
            throw new RuleException(
                    "the symmetry of soups from a stream must have stdin in its name, unlike " + symmetry);
        }
        search = open(rule, symmetry, options);
        stream = Optional.of(new SoupStream(soups, name, rule.spec().inNotation()));
    }

    private static LocalSoupSearch open(Rule rule, SoupSymmetry symmetry, SoupSearchOptions options) {
        // A census file and a cluster's tasks know a rule only by its text, so that must not be the name of a file.
        return new LocalSoupSearch(rule.spec().inNotation(), symmetry, options.execution, options.rareFinds());
    }

    /** Makes sure that the soups of a stream which are skipped, because a census has them under a root, are the same. */
    void expectSoupsOf(Census earlier, String root) {
        var runs = new HashMap<Long, String>();
        earlier.data().givenSoups().forEach((soup, text) -> {
            if (soup.root().equals(root)) {
                runs.put(soup.number(), text);
            }
        });
        stream.ifPresent(soups -> soups.expect(runs));
    }

    @Override
    public Census count(SoupRange range, long minLifespan, Monitor monitor, Optional<Consumer<Census>> checkpoints) {
        Optional<Consumer<CensusData>> listener =
                checkpoints.map(consumer -> data -> consumer.accept(new Census(data)));
        SoupSource source =
                stream.map(soups -> soups.under(range.root())).orElseGet(() -> search.seededSoups(range.root()));
        var census = new Census(search.count(range, source, minLifespan, monitor, listener));
        Optional<RuntimeException> fault =
                stream.filter(_ -> census.soups() < range.count()).flatMap(SoupStream::fault);
        if (fault.isPresent()) {
            checkpoints.filter(_ -> census.soups() > 0).ifPresent(consumer -> consumer.accept(census));
            throw fault.get();
        }
        return census;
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
        stream.ifPresent(SoupStream::close);
        search.close();
    }
}
