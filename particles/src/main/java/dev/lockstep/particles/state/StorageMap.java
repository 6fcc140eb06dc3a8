package dev.lockstep.particles.state;

import dev.lockstep.particles.Layout;

/**
 * Maps a column and a slot to an offset in one allocation, on the host or on a GPU. Every layout is a sequence of
 * equally long arrays, called groups. An element of a group has {@link #width} words: one word, four words, or a whole
 * particle.
 */
public record StorageMap(ParticleColumns columns, Layout layout, int capacity) {
    /** The maximum capacity. Slots are ints, and this leaves room to round up. */
    public static final int MAX_CAPACITY = 2_000_000_000;

    private static final int QUAD = 4;
    private static final int ALIGNMENT = 64;

    /** Padding between groups, which would compete for the same cache sets if they lay a power of two apart. */
    private static final int STAGGER = 9 * ALIGNMENT;

    public int width() {
        return switch (layout) {
            case SOA -> 1;
            case AOS -> columns.count();
            case FLOAT4 -> QUAD;
        };
    }

    public int groups() {
        return Math.ceilDiv(columns.count(), width());
    }

    /** Returns the number of elements from the start of one group to the start of the next. */
    public long pitch() {
        long aligned = Math.ceilDiv(Math.max(1L, capacity), ALIGNMENT) * ALIGNMENT;
        return aligned % (ALIGNMENT * ALIGNMENT) == 0 ? aligned + STAGGER : aligned;
    }

    /**
     * Returns a column's position among a particle's words. In the four-word layout, the velocity starts the second
     * group, and column 6 fills up the first.
     */
    public int lane(int column) {
        if (layout != Layout.FLOAT4 || column < ParticleColumns.VX || column > ParticleColumns.MOTION) {
            return column;
        }
        return column == ParticleColumns.MOTION ? ParticleColumns.VX : column + 1;
    }

    /** Returns the size in bytes of one element of a group. */
    public long stride() {
        return (long) width() * Long.BYTES;
    }

    public long groupOffset(int group) {
        return group * pitch() * stride();
    }

    /** Returns the byte offset of a word. */
    public long offset(int column, int slot) {
        int lane = lane(column);
        return groupOffset(lane / width()) + slot * stride() + (long) (lane % width()) * Long.BYTES;
    }

    public long bytes() {
        return groupOffset(groups());
    }

    public StorageMap withCapacity(int slots) {
        return new StorageMap(columns, layout, slots);
    }
}
