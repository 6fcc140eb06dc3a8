package dev.lockstep.random;

/**
 * Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011). It has no
 * state: a 64-bit key and a 128-bit counter give 128 random bits, so numbers can be drawn in any order.
 */
public final class Philox {
    private static final int ROUNDS = 10;
    private static final long MULTIPLIER_0 = 0xD2511F53L;
    private static final long MULTIPLIER_1 = 0xCD9E8D57L;
    private static final int KEY_STEP_0 = 0x9E3779B9;
    private static final int KEY_STEP_1 = 0xBB67AE85;

    private Philox() {}

    /** Puts the four words for a counter into {@code out}. The key's low half is its first word. */
    public static void generate(long key, int counter0, int counter1, int counter2, int counter3, int[] out) {
        int key0 = (int) key;
        int key1 = (int) (key >>> 32);
        int word0 = counter0;
        int word1 = counter1;
        int word2 = counter2;
        int word3 = counter3;
        for (int round = 0; round < ROUNDS; round++) {
            long product0 = MULTIPLIER_0 * Integer.toUnsignedLong(word0);
            long product1 = MULTIPLIER_1 * Integer.toUnsignedLong(word2);
            word0 = (int) (product1 >>> 32) ^ word1 ^ key0;
            word1 = (int) product1;
            word2 = (int) (product0 >>> 32) ^ word3 ^ key1;
            word3 = (int) product0;
            key0 += KEY_STEP_0;
            key1 += KEY_STEP_1;
        }
        out[0] = word0;
        out[1] = word1;
        out[2] = word2;
        out[3] = word3;
    }
}
