package dev.lockstep.viewer.life;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Format;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.viewer.wire.RequestException;
import java.util.Map;

/**
 * The format in which a stage goes to the page, which holds the whole file in memory.
 *
 * @param note what the page is to say about it, or nothing
 */
record DownloadFormat(String extension, Format format, String note) {
    private static final Map<String, Format> FORMATS =
            Map.of("rle", Format.RLE, "mc", Format.MACROCELL, "cells", Format.PLAINTEXT, "lif", Format.LIFE_106);

    /** A larger file could not be uploaded again. */
    private static final double HANDY_BYTES = 64 << 20;

    private static final double MAX_BYTES = 1e9;
    private static final double MAX_RLE_SIDE = 2e9;

    /** About what a live cell takes in ash, and in a list of coordinates. */
    private static final int RLE_BYTES = 3;

    private static final int LIFE_106_BYTES = 12;

    /** Takes an extension, or {@code auto}. Refuses a format in which the file would be too large for a page. */
    static DownloadFormat of(String wanted, InteractiveUniverse stage, Pattern snapshot) {
        Box box = stage.box().orElse(Box.of(0, 0, 1, 1));
        double area = box.width().doubleValue() * box.height().doubleValue();
        double population = stage.population().doubleValue();
        double rleBytes = Math.min(area, RLE_BYTES * population);
        boolean auto = wanted.equals("auto");
        boolean tooWide = box.width().max(box.height()).doubleValue() > MAX_RLE_SIDE;
        boolean smallerAsTree = rleBytes > HANDY_BYTES && stage.engine() != Engine.DENSE;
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
            // It is no larger than the tree that the server holds.
            case MACROCELL -> 0;
        };
        if (bytes > MAX_BYTES) {
            throw new RequestException("as ." + extension + " this could take over 1 GB, which is too much for a page: "
                    + "choose macrocell under Files in the library");
        }
        boolean losesRule = format == Format.PLAINTEXT && !stage.rule().equals(Rule.LIFE);
        return new DownloadFormat(
                extension,
                format,
                losesRule ? "Plaintext does not keep the rule (" + stage.rule() + "); RLE and macrocell do." : "");
    }
}
