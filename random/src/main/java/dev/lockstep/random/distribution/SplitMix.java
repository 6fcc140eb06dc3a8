package dev.lockstep.random.distribution;

/** SplitMix64, from Steele, Lea and Flood (2014). It stretches one random word into as many as a value needs. */
public final class SplitMix {
    private SplitMix() {}

    /** Returns the word with a given number, counted from 1. */
    public static long word(long seed, int number) {
        long x = seed + number * 0x9E3779B97F4A7C15L;
        x = (x ^ x >>> 30) * 0xBF58476D1CE4E5B9L;
        x = (x ^ x >>> 27) * 0x94D049BB133111EBL;
        return x ^ x >>> 31;
    }
}
