package dev.lockstep.life.cells;

/**
 * Holds a number for each node that a walk of a tree has visited. It takes the place of an identity map, which is many
 * times slower and larger for a tree of millions of nodes.
 *
 * <p>Leaves and branches get serial numbers as they are made, and the table keeps a page for each run of serial
 * numbers that is in use. A tree is made in about the order in which it is walked, so most look-ups find their page in
 * the processor's cache. A table is for one thread.
 */
public final class NodeTable {
    private static final int PAGE_BITS = 9;
    private static final int PAGE_NODES = 1 << PAGE_BITS;

    // These two arrays are an open-addressed hash table from a page's number to the page.
    private long[] pageNumbers = new long[8];
    private long[][] pages = new long[pageNumbers.length][];
    private int pageCount;

    /** Returns the number of a node that is not empty, or 0 if it has been given none. */
    public long get(Node node) {
        long serial = serial(node);
        return page(serial)[offset(serial)];
    }

    public void put(Node node, long value) {
        long serial = serial(node);
        page(serial)[offset(serial)] = value;
    }

    private long[] page(long serial) {
        long number = serial >> PAGE_BITS;
        int slot = find(number);
        long[] page = pages[slot];
        return page == null ? add(number, slot) : page;
    }

    private static int offset(long serial) {
        return (int) serial & (PAGE_NODES - 1);
    }

    private static long serial(Node node) {
        return node instanceof Branch branch ? branch.serial() : ((Leaf) node).serial;
    }

    private int find(long number) {
        int mask = pages.length - 1;
        int slot = (int) ((number * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
        while (pages[slot] != null && pageNumbers[slot] != number) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private long[] add(long number, int slot) {
        long[] page = new long[PAGE_NODES];
        pageNumbers[slot] = number;
        pages[slot] = page;
        if (2 * ++pageCount > pages.length) {
            grow();
        }
        return page;
    }

    private void grow() {
        long[] oldNumbers = pageNumbers;
        long[][] oldPages = pages;
        pageNumbers = new long[2 * oldNumbers.length];
        pages = new long[pageNumbers.length][];
        for (int old = 0; old < oldPages.length; old++) {
            if (oldPages[old] != null) {
                int slot = find(oldNumbers[old]);
                pageNumbers[slot] = oldNumbers[old];
                pages[slot] = oldPages[old];
            }
        }
    }
}
