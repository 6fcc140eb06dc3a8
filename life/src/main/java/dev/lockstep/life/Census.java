package dev.lockstep.life;

import dev.lockstep.io.OutputFile;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.file.CensusReader;
import dev.lockstep.life.census.file.CensusWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What some soups have left behind. A census never changes, and two are equal when they hold the same soups with the same
 * results, however those were shared out. {@link SoupSearch} makes one.
 */
public final class Census {
    private final Rule rule;
    private final CensusData ledger;

    Census(CensusData ledger) {
        this.rule = new Rule(ledger.rule());
        this.ledger = ledger;
    }

    /**
     * Reads a file that {@link #write(Path)} made, gzipped or not.
     *
     * @throws IOException also if it is no census or a damaged one; the message then gives the line and the cause
     */
    public static Census read(Path file) throws IOException {
        try (var input = TextInput.open(file)) {
            return new Census(CensusReader.read(input));
        }
    }

    /** As {@link #read(Path)}, from a stream that is left open. Messages call it {@code sourceName}. */
    public static Census read(InputStream stream, String sourceName) throws IOException {
        try (var input = TextInput.of(stream, sourceName)) {
            return new Census(CensusReader.read(input));
        }
    }

    /** Writes a census file, gzipped if the name ends in {@code .gz}. A failure leaves an earlier file as it was. */
    public void write(Path file) throws IOException {
        OutputFile.write(file, this::write);
    }

    /** Writes to a stream, which is flushed and left open. */
    public void write(OutputStream out) throws IOException {
        CensusWriter.write(ledger, out);
    }

    /**
     * The census of both sets of soups.
     *
     * @throws IllegalArgumentException if the rules or the symmetries differ, or both have some soup
     */
    public Census merge(Census other) {
        return new Census(ledger.plus(other.ledger));
    }

    /**
     * The parts of a range that this census lacks.
     *
     * @throws IllegalArgumentException if it has some of those soups under another root, as root 1's soup 23 is root 12's
     *     soup 3
     */
    public List<SoupRange> missing(SoupRange range) {
        return ledger.coverage().missing(range);
    }

    public Rule rule() {
        return rule;
    }

    /** One of {@link SoupSearch#symmetries}. */
    public String symmetry() {
        return ledger.symmetry().toString();
    }

    /** Its soups, by root and number. */
    public List<SoupRange> ranges() {
        return ledger.coverage().ranges();
    }

    /** How many soups it has, with the unresolved ones. */
    public long soups() {
        return ledger.coverage().soups();
    }

    /** How often each apgcode occurs, commonest first. A soup that grows linearly is one object, named {@code yl…}. */
    public Map<String, Long> objects() {
        return ledger.counts();
    }

    /** The first ten soups in which an object occurs, or all if there are fewer. */
    public List<SoupId> samples(String apgcode) {
        return ledger.samples().getOrDefault(apgcode, List.of());
    }

    /** The soups that neither settled nor grew linearly within the limits. Nothing in them is counted. */
    public List<SoupId> unresolved() {
        return ledger.unresolved();
    }

    /** The ten soups that took longest to settle, longest first, each with its {@link Analysis#lifespan}. */
    public Map<SoupId, Long> longestLived() {
        return ledger.lifespans();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Census census && rule.equals(census.rule) && ledger.hasResultsOf(census.ledger);
    }

    @Override
    public int hashCode() {
        return Objects.hash(rule, ranges());
    }

    @Override
    public String toString() {
        return "a census of " + soups() + " " + symmetry() + " soups of " + rule;
    }
}
