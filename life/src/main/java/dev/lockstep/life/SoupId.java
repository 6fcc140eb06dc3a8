package dev.lockstep.life;

/** One soup of a census: that of the SHA-256 of its {@link #seed}. Soups sort by root, and then by number. */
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
