package dev.lockstep.life.census.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.soup.Digests;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes a census as a haul, which is the text that apgsearch sends to Catagolue and keeps in its logs. */
public final class HaulWriter {
    private HaulWriter() {}

    /** Returns why some soups cannot be one haul, if they cannot. A haul has one root, which must fit on a line. */
    public static Optional<String> obstacle(Collection<String> roots, boolean hasVersion1Soups) {
        if (roots.size() > 1) {
            return Optional.of("a haul has the soups of one root, and this census has " + roots.size());
        }
        if (roots.stream().anyMatch(root -> root.isEmpty() || root.matches("(?sU).*[\\s\\p{Cntrl}].*"))) {
            return Optional.of("the root of a haul must be one word");
        }
        return hasVersion1Soups
                ? Optional.of("some soups were counted for a file of version 1, and not as Catagolue counts them")
                : Optional.empty();
    }

    /** Writes a census of one root, with the given name of the program, and flushes the stream. */
    public static void write(CensusData data, String root, String program, OutputStream stream) throws IOException {
        var out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
        BigInteger objects =
                data.counts().values().stream().map(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::add);
        out.write("@VERSION " + program + "\n@MD5 " + Digests.md5(root) + "\n@ROOT " + root);
        out.write("\n@RULE " + CatagolueRuleName.of(data.rule()) + "\n@SYMMETRY " + data.symmetry());
        out.write("\n@NUM_SOUPS " + data.soupRanges().soups() + "\n@NUM_OBJECTS " + objects + "\n\n@CENSUS TABLE\n");
        for (var object : data.counts().entrySet()) {
            out.write(object.getKey() + " " + object.getValue() + "\n");
        }
        out.write("\n@SAMPLE_SOUPIDS\n");
        // The id of a soup from a stream holds its cells, so only one is given.
        int limit = data.givenSoups().isEmpty() ? SoupResults.SAMPLES : 1;
        for (String apgcode : data.counts().keySet()) {
            out.write(data.samples().getOrDefault(apgcode, List.of()).stream()
                    .limit(limit)
                    .map(soup -> " " + data.seed(soup).substring(root.length()))
                    .collect(Collectors.joining("", apgcode, "\n")));
        }
        out.flush();
    }
}
