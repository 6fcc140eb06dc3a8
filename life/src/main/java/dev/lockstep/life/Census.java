package dev.lockstep.life;

import dev.lockstep.io.OutputFile;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.census.Rarity;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.file.CensusReader;
import dev.lockstep.life.census.file.CensusWriter;
import dev.lockstep.life.census.file.HaulWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a set of random soups has left behind, as counted by a {@link SoupSearch}. A census is immutable.
 * Two are equal when they hold the same soups with the same results, however the work was divided.
 */
public final class Census {
    /** How many sample soups are kept for each object. */
    public static final int SAMPLES = SoupResults.SAMPLES;

    private final Rule rule;
    private final CensusData data;

    Census(CensusData data) {
        this.rule = new Rule(data.rule());
        this.data = data;
    }

    CensusData data() {
        return data;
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

    /**
     * Reads one or more census files, and {@linkplain #merge merges} them.
     *
     * @throws IOException also if a file is damaged, or cannot be merged with those before it
     */
    public static Census readAll(List<Path> files) throws IOException {
        if (files.isEmpty()) {
            throw new IllegalArgumentException("there is no census file to read");
        }
        Census sum = read(files.getFirst());
        for (Path file : files.subList(1, files.size())) {
            Census next = read(file);
            try {
                sum = sum.merge(next);
            } catch (IllegalArgumentException e) {
                throw new IOException(file + " cannot be merged with the files before it: " + e.getMessage(), e);
            }
        }
        return sum;
    }

    /** Writes a census file, gzipped if the name ends in {@code .gz}. A failure leaves an earlier file as it was. */
    public void write(Path file) throws IOException {
        OutputFile.write(file, this::write);
    }

    /** Writes to a stream, which is flushed and left open. */
    public void write(OutputStream out) throws IOException {
        CensusWriter.write(data, out);
    }

    /**
     * Writes the census as a haul, which is the text that apgsearch sends to Catagolue. Nothing is uploaded.
     *
     * @param program the name and version of the program, for the haul's first line
     * @throws IOException also if the census has several roots, or soups from a file of version 1
     */
    public void writeHaul(Path file, String program) throws IOException {
        String root = roots().stream().findFirst().orElse("none");
        checkHaul(file, root);
        OutputFile.write(file, out -> HaulWriter.write(data, root, program, out));
    }

    /** Throws what {@link #writeHaul} would throw after soups of a root have been added, so that a long count can fail early. */
    public void checkHaul(Path file, String root) throws IOException {
        var roots = new HashSet<>(roots());
        roots.add(root);
        Optional<String> obstacle = HaulWriter.obstacle(roots, !version1Ranges().isEmpty());
        if (obstacle.isPresent()) {
            throw new IOException("no haul can be written to " + file + ": " + obstacle.get());
        }
        OutputFile.checkWritable(file);
    }

    /**
     * Returns the census of both sets of soups.
     *
     * @throws IllegalArgumentException if the rules or the symmetries differ, or some soup is in both
     */
    public Census merge(Census other) {
        return new Census(data.plus(other.data));
    }

    /**
     * The parts of a range that this census lacks.
     *
     * @throws IllegalArgumentException if it has some of those soups under another root. For example, soup 23 of root 1
     *     and soup 3 of root 12 both have the seed 123.
     */
    public List<SoupRange> missing(SoupRange range) {
        return data.soupRanges().missing(range);
    }

    /** The rule that the soups were run under. */
    public Rule rule() {
        return rule;
    }

    /** One of {@link SoupSearch#symmetries} with its inflations, or {@code stdin}. */
    public String symmetry() {
        return data.symmetry().toString();
    }

    /** The ranges of soups that it has, sorted by root and number. */
    public List<SoupRange> ranges() {
        return data.soupRanges().ranges();
    }

    /**
     * The ranges that came from a file of version 1. In those, a soup that grows linearly is one object without its ash, other
     * growth is unresolved, and there are no tallies.
     */
    public List<SoupRange> version1Ranges() {
        return data.version1Ranges().ranges();
    }

    /** The roots of its soups, each once and in order. */
    public List<String> roots() {
        return ranges().stream().map(SoupRange::root).distinct().toList();
    }

    /** The number of soups, including the unresolved ones. */
    public long soups() {
        return data.soupRanges().soups();
    }

    /** How often each apgcode occurs, commonest first. This includes Catagolue's names for growth, and its tallies of soups. */
    public Map<String, Long> objects() {
        return data.counts();
    }

    /** The first ten soups in which an object occurs, or all if there are fewer. */
    public List<SoupId> samples(String apgcode) {
        return data.samples().getOrDefault(apgcode, List.of());
    }

    /**
     * The objects that are rare, rarest first. They are growth, oversized objects and tallies, and the unusual spaceships and
     * oscillators of period 3 or more.
     */
    public List<String> rare() {
        return List.copyOf(objects().keySet()).reversed().stream()
                .filter(apgcode -> Rarity.isRare(data.rule(), apgcode, objects().getOrDefault(apgcode, 0L), soups()))
                .toList();
    }

    /**
     * The text from which {@link SoupSearch#soup} makes a soup that this census lists. It is the soup's {@link SoupId#seed}, and
     * for a soup from a stream also its RLE.
     */
    public String seed(SoupId soup) {
        return data.seed(soup);
    }

    /** The soups that grew too large to be separated into objects. Nothing in them is counted. */
    public List<SoupId> unresolved() {
        return data.unresolved();
    }

    /** The ten soups that took longest to settle, longest first, each with its {@link Analysis#lifespan}. */
    public Map<SoupId, Long> longestLived() {
        return data.lifespans();
    }

    /** The lifespan that another soup needs to enter {@link #longestLived}: the tenth longest, or 0 while there are fewer. */
    public long lifespanThreshold() {
        return CensusData.lifespanThreshold(data.lifespans());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Census census && rule.equals(census.rule) && data.hasResultsOf(census.data);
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
