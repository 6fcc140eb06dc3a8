package dev.lockstep.pricing.engine.cpu;

import dev.lockstep.pricing.program.Op;

/** An arithmetic operation on the first so many paths of some columns: a multiple of 32. */
@FunctionalInterface
interface Loop {
    void run(float[] out, float[] a, float[] b, float[] c, float[] d, int paths);

    /** Without vectors. */
    static Loop plain(Op op) {
        return (out, a, b, c, d, paths) -> {
            for (int i = 0; i < paths; i++) {
                out[i] = op.apply(a[i], b[i], c[i], d[i]);
            }
        };
    }
}
