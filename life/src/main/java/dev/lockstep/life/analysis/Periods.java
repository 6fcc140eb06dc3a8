package dev.lockstep.life.analysis;

/** Combines the periods of several components. */
final class Periods {
    private Periods() {}

    /** The least common multiple, or {@code Long.MAX_VALUE} if that is more. */
    static long lcm(long a, long b) {
        long divisor = a;
        for (long rest = b; rest != 0; ) {
            long next = divisor % rest;
            divisor = rest;
            rest = next;
        }
        return a / divisor > Long.MAX_VALUE / b ? Long.MAX_VALUE : a / divisor * b;
    }
}
