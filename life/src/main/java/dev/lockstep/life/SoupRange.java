package dev.lockstep.life;

/** So many soups of a root, numbered from {@code first}. A root is any text of at most 256 characters. */
public record SoupRange(String root, long first, long count) {
    private static final int LONGEST_ROOT = 256;

    public SoupRange {
        if (first < 0 || count < 0 || first + count < 0) {
            throw new IllegalArgumentException("soups are numbered from 0 to " + (Long.MAX_VALUE - 1)
                    + ", so there are not " + count + " from " + first);
        }
        if (root.length() > LONGEST_ROOT) {
            throw new IllegalArgumentException(
                    "a root has at most " + LONGEST_ROOT + " characters, not " + root.length());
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
