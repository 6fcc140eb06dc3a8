package dev.lockstep.life;

/**
 * Identifies one soup of a census. The soup's cells are the SHA-256 of its {@link #seed}. Ids sort by root, and then by
 * number.
 */
public record SoupId(String root, long number) implements Comparable<SoupId> {
    /** The root with the number after it, which is what apgsearch and Catagolue call the soup. */
    public String seed() {
        return root + number;
    }

    @Override
    public int compareTo(SoupId other) {
        int order = root.compareTo(other.root);
        return order != 0 ? order : Long.compare(number, other.number);
    }
}
