package dev.lockstep.random.distribution;

/** Turns a 64-bit word into an exponential with mean 1, by inversion. All 64 bits serve the upper tail. */
final class Exponential {
    private Exponential() {}

    static double of(long word) {
        return -PortableFunctions.log(Math.min(Uniform.tail(~word), 1 - 0x1p-53));
    }
}
