package dev.lockstep.life;

import java.io.Serializable;

/**
 * A run of {@code count} consecutive soups of one root, numbered from {@code first}. The root is the prefix that their
 * seeds share, and may be any text of at most 256 characters.
 */
public record SoupRange(String root, long first, long count) implements Serializable {
    private static final int MAX_ROOT_LENGTH = 256;

    public SoupRange {
        if (first < 0 || count < 0 || first + count < 0) {
            throw new IllegalArgumentException("soups are numbered from 0 to " + (Long.MAX_VALUE - 1)
                    + ", so there are not " + count + " from " + first);
        }
        if (root.length() > MAX_ROOT_LENGTH) {
            throw new IllegalArgumentException(
                    "a root has at most " + MAX_ROOT_LENGTH + " characters, not " + root.length());
        }
    }

    /** The number after the last soup. */
    public long end() {
        return first + count;
    }

    @Override
    public String toString() {
        return "soups " + first + " to " + (end() - 1) + " of root '" + root + "'";
    }
}
