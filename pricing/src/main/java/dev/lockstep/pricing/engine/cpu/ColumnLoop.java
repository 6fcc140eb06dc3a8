package dev.lockstep.pricing.engine.cpu;

import dev.lockstep.pricing.program.Op;
import dev.lockstep.pricing.program.PortableMath;

/** Applies one arithmetic operation to the first {@code paths} entries of some columns. That is a multiple of 32. */
@FunctionalInterface
interface ColumnLoop {
    void run(float[] out, float[] a, float[] b, float[] c, float[] d, int paths);

    /**
     * Returns a loop that needs no Vector API. Each lambda is a class of its own, so the JIT compiles it separately.
     */
    static ColumnLoop plain(Op op) {
        return switch (op) {
            case ADD ->
                (out, a, b, _, _, paths) -> {
                    for (int i = 0; i < paths; i++) {
                        out[i] = a[i] + b[i];
                    }
                };
            case SUBTRACT ->
                (out, a, b, _, _, paths) -> {
                    for (int i = 0; i < paths; i++) {
                        out[i] = a[i] - b[i];
                    }
                };
            case MULTIPLY ->
                (out, a, b, _, _, paths) -> {
                    for (int i = 0; i < paths; i++) {
                        out[i] = a[i] * b[i];
                    }
                };
            case DIVIDE ->
                (out, a, b, _, _, paths) -> {
                    for (int i = 0; i < paths; i++) {
                        out[i] = a[i] / b[i];
                    }
                };
            case FMA ->
                (out, a, b, c, _, paths) -> {
                    for (int i = 0; i < paths; i++) {
                        out[i] = Math.fma(a[i], b[i], c[i]);
                    }
                };
            case SQRT ->
                (out, a, _, _, _, paths) -> {
                    for (int i = 0; i < paths; i++) {
                        out[i] = (float) Math.sqrt(a[i]);
                    }
                };
            case EXP ->
                (out, a, _, _, _, paths) -> {
                    for (int i = 0; i < paths; i++) {
                        out[i] = PortableMath.exp(a[i]);
                    }
                };
            case LOG ->
                (out, a, _, _, _, paths) -> {
                    for (int i = 0; i < paths; i++) {
                        out[i] = PortableMath.log(a[i]);
                    }
                };
            case CHOOSE ->
                (out, a, b, c, d, paths) -> {
                    for (int i = 0; i < paths; i++) {
                        out[i] = a[i] > b[i] ? c[i] : d[i];
                    }
                };
            default -> throw new IllegalStateException(op + " is not arithmetic");
        };
    }
}
