package dev.lockstep.life.census.soup;

/** Supplies the soups of one root, in ascending order. */
public interface SoupSource {
    /** Returns up to {@code size} soups from number {@code first} on. It returns none if they are slow to come. */
    SoupBatch take(long first, int size);

    /** Whether there are no more soups. */
    default boolean hasEnded() {
        return false;
    }
}
