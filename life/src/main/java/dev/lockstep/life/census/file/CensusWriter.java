package dev.lockstep.life.census.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.life.SoupId;
import dev.lockstep.life.SoupRange;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.net.URLEncoder;
import java.util.List;

/**
 * Writes a census file. {@code docs/census.md} describes the format. Its version goes up with any change to it or to how a
 * soup is counted, since a resume or a merge would otherwise mix two kinds of count.
 */
public final class CensusWriter {
    static final String MAGIC = "lockstep-census";
    static final int VERSION = 2;

    /** A longer RLE takes several lines. */
    private static final int MAX_RUNS_ON_LINE = 1 << 16;

    private CensusWriter() {}

    public static void write(CensusData data, OutputStream stream) throws IOException {
        var out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
        out.write(MAGIC + " " + VERSION + "\nrule " + data.rule() + "\nsymmetry " + data.symmetry() + "\n");
        for (SoupRange range : data.soupRanges().ranges()) {
            out.write("soups " + word(new SoupId(range.root(), range.first())) + " " + range.count() + "\n");
        }
        for (SoupRange range : data.version1Ranges().ranges()) {
            out.write("version-1-soups " + word(new SoupId(range.root(), range.first())) + " " + range.count() + "\n");
        }
        for (var object : data.counts().entrySet()) {
            out.write("object " + object.getKey() + " " + object.getValue());
            for (SoupId sample : data.samples().getOrDefault(object.getKey(), List.of())) {
                out.write(" " + word(sample));
            }
            out.write("\n");
        }
        for (var lifespan : data.lifespans().entrySet()) {
            out.write("lifespan " + word(lifespan.getKey()) + " " + lifespan.getValue() + "\n");
        }
        for (SoupId soup : data.unresolved()) {
            out.write("unresolved " + word(soup) + "\n");
        }
        for (var soup : data.givenSoups().entrySet()) {
            String runs = soup.getValue();
            for (int from = 0; from < runs.length(); from += MAX_RUNS_ON_LINE) {
                out.write("cells " + word(soup.getKey()) + " "
                        + runs.substring(from, Math.min(runs.length(), from + MAX_RUNS_ON_LINE)) + "\n");
            }
        }
        out.write("end\n");
        out.flush();
    }

    private static String word(SoupId soup) {
        return URLEncoder.encode(soup.root(), UTF_8) + ":" + soup.number();
    }
}
