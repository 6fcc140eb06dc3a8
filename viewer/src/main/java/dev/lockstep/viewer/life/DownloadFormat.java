package dev.lockstep.viewer.life;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Format;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.viewer.protocol.RequestException;
import java.util.Map;

/**
 * The file format in which a universe is downloaded. The page holds the whole file in memory, which limits its size.
 *
 * @param note a remark for the page to show with the download, or an empty string
 */
record DownloadFormat(String extension, Format format, String note) {
    private static final Map<String, Format> FORMATS =
            Map.of("rle", Format.RLE, "mc", Format.MACROCELL, "cells", Format.PLAINTEXT, "lif", Format.LIFE_106);

    /** The largest RLE file to choose automatically. A larger one could not be uploaded again. */
    private static final double MAX_AUTO_RLE_BYTES = 64 << 20;

    private static final double MAX_BYTES = 1e9;
    private static final double MAX_RLE_SIDE = 2e9;

    /** The approximate bytes for each live cell: in RLE of a settled soup, and in Life 1.06's list of coordinates. */
    private static final int RLE_BYTES = 3;

    private static final int LIFE_106_BYTES = 12;

    /**
     * Chooses the format for an extension, or for {@code auto}. It refuses a format whose file would be too large for a
     * page.
     */
    static DownloadFormat of(String wanted, Pattern snapshot, Engine engine) {
        Box box = snapshot.box().orElse(Box.of(0, 0, 1, 1));
        double area = box.width().doubleValue() * box.height().doubleValue();
        double population = snapshot.population().doubleValue();
        double rleBytes = Math.min(area, RLE_BYTES * population);
        boolean auto = wanted.equals("auto");
        boolean tooWide = box.width().max(box.height()).doubleValue() > MAX_RLE_SIDE;
        boolean smallerAsTree = rleBytes > MAX_AUTO_RLE_BYTES && engine != Engine.DENSE;
        if (auto && (tooWide || (smallerAsTree && snapshot.fits(Format.MACROCELL)))) {
            return new DownloadFormat(
                    "mc", Format.MACROCELL, "This is too large for RLE, so it is in macrocell (.mc).");
        }
        String extension = auto ? "rle" : wanted;
        Format format = FORMATS.get(extension);
        if (format == null) {
            throw new RequestException("Life is saved as rle, mc, cells or lif");
        }
        double bytes = switch (format) {
            case RLE -> rleBytes;
            case PLAINTEXT -> area;
            case LIFE_106 -> LIFE_106_BYTES * population;
            // A macrocell file is no larger than the quadtree that the server already holds.
            case MACROCELL -> 0;
        };
        if (bytes > MAX_BYTES) {
            throw new RequestException("as ." + extension + " this could take over 1 GB, which is too much for a page: "
                    + "choose macrocell under Files in the library");
        }
        boolean losesRule = format == Format.PLAINTEXT && !snapshot.rule().equals(Rule.LIFE);
        return new DownloadFormat(
                extension,
                format,
                losesRule ? "Plaintext does not keep the rule (" + snapshot.rule() + "); RLE and macrocell do." : "");
    }
}
