package dev.lockstep.random;

import dev.lockstep.random.text.FormatVersion;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a stream, and its text: {@code stream-v1:SEED:STREAM:POSITION:GENERATOR}. The generator comes last, so text
 * that has been cut short names no generator and is refused.
 *
 * @param position the number of 32-bit words before the place
 */
record SavedStream(Generator generator, long seed, long stream, BigInteger position) {
    private static final String PREFIX = "stream-v";
    private static final String VERSION = PREFIX + "1";
    private static final Pattern TEXT =
            Pattern.compile(VERSION + ":([0-9]{1,20}):([0-9]{1,19}):([0-9]{1,100}):(\\S{1,1000})");

    static SavedStream parse(String given) {
        // An editor may have put a byte-order mark before the text, and a line break after it.
        String text = given.replaceFirst("^\uFEFF", "").strip();
        FormatVersion.refuseLater(text, PREFIX, "saved stream");
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("a saved stream is " + VERSION + ":SEED:STREAM:POSITION:GENERATOR");
        }
        try {
            return new SavedStream(
                    Generator.of(parts.group(4)),
                    Long.parseUnsignedLong(parts.group(1)),
                    Long.parseLong(parts.group(2)),
                    new BigInteger(parts.group(3)));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("a saved stream's seed is below 2^64, and its number below 2^63", e);
        }
    }

    @Override
    public String toString() {
        return VERSION + ":" + Long.toUnsignedString(seed) + ":" + stream + ":" + position + ":" + generator;
    }
}
