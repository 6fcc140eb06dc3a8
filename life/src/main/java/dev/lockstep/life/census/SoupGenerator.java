package dev.lockstep.life.census;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.life.analysis.CellSet;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Makes soups from the SHA-256 of a root and a decimal number, as apgsearch does. One thread uses it at a time. */
public final class SoupGenerator {
    /** Every soup fits a square of this side, centred on (0, 0). */
    public static final int SIDE = 2 * SoupSymmetry.HASH_SIDE;

    private final byte[] root;
    private final SoupSymmetry symmetry;
    private final MessageDigest sha256;
    private final byte[] digits = new byte[Long.toString(Long.MAX_VALUE).length()];
    private final byte[] hash = new byte[32];
    private final int[] rows = new int[SIDE];

    public SoupGenerator(String root, SoupSymmetry symmetry) {
        this.root = root.getBytes(UTF_8);
        this.symmetry = symmetry;
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    /** The rows of a soup, with column x in bit x + 16. The next call overwrites them. */
    public int[] rows(long number) {
        int first = digits.length;
        for (long rest = number; rest != 0 || first == digits.length; rest /= 10) {
            digits[--first] = (byte) ('0' + rest % 10);
        }
        sha256.update(root);
        sha256.update(digits, first, digits.length - first);
        try {
            sha256.digest(hash, 0, hash.length);
        } catch (DigestException e) {
            throw new IllegalStateException("SHA-256 has 32 bytes", e);
        }
        symmetry.spread(hash, rows);
        return rows;
    }

    public CellSet shape(long number) {
        return shape(rows(number));
    }

    /** The soup whose seed is the root alone, with no number after it. */
    public CellSet shapeOfRoot() {
        symmetry.spread(sha256.digest(root), rows);
        return shape(rows);
    }

    private static CellSet shape(int[] rows) {
        var builder = new CellSet.Builder(SIDE * SIDE / 4);
        for (int y = 0; y < SIDE; y++) {
            builder.addRow(Integer.toUnsignedLong(rows[y]), -SIDE / 2, y - SIDE / 2);
        }
        return builder.build();
    }
}
