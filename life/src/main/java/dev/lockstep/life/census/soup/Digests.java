package dev.lockstep.life.census.soup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Hashes text, for the seeds and names that Catagolue defines by a hash. */
public final class Digests {
    private Digests() {}

    static byte[] of(String algorithm, String text) {
        try {
            return MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has " + algorithm, e);
        }
    }

    /** The MD5 of a text, in lower-case hexadecimal. */
    public static String md5(String text) {
        return HexFormat.of().formatHex(of("MD5", text));
    }
}
