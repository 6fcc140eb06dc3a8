package dev.lockstep.pricing.engine.cpu;

import dev.lockstep.pricing.program.Op;
import dev.lockstep.pricing.program.PortableMath;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Vector API forms of the loops that the JIT does not vectorise well. This class cannot be loaded without that API. */
final class VectorLoops {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

    private VectorLoops() {}

    static ColumnLoop of(Op op) {
        return switch (op) {
            case CHOOSE ->
                (out, a, b, c, d, paths) -> {
                    for (int i = 0; i < paths; i += FLOATS.length()) {
                        at(d, i).blend(at(c, i), at(b, i).lt(at(a, i))).intoArray(out, i);
                    }
                };
            case EXP -> (out, a, _, _, _, paths) -> exp(out, a, paths);
            case LOG -> (out, a, _, _, _, paths) -> log(out, a, paths);
            default -> ColumnLoop.plain(op);
        };
    }

    /** The vector form of {@link PortableMath#exp}. */
    private static void exp(float[] out, float[] arguments, int paths) {
        FloatVector log2e = all(PortableMath.LOG2_E);
        FloatVector rounder = all(PortableMath.ROUNDER);
        for (int i = 0; i < paths; i += FLOATS.length()) {
            FloatVector x = at(arguments, i);
            FloatVector rounded = x.fma(log2e, rounder);
            FloatVector f = x.fma(log2e, rounder.sub(rounded));
            FloatVector high = f.fma(all(PortableMath.E6), all(PortableMath.E5))
                    .fma(f, all(PortableMath.E4))
                    .fma(f, all(PortableMath.E3));
            FloatVector power = high.fma(f, all(PortableMath.E2))
                    .fma(f, all(PortableMath.E1))
                    .fma(f, all(1));
            IntVector scale = rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, PortableMath.FRACTION_BITS);
            power.reinterpretAsInts().add(scale).reinterpretAsFloats().intoArray(out, i);
        }
    }

    /** The vector form of {@link PortableMath#log}. */
    private static void log(float[] out, float[] arguments, int paths) {
        FloatVector one = all(1);
        for (int i = 0; i < paths; i += FLOATS.length()) {
            IntVector bits = at(arguments, i).reinterpretAsInts();
            IntVector exponent =
                    bits.sub(PortableMath.ROOT_HALF).lanewise(VectorOperators.ASHR, PortableMath.FRACTION_BITS);
            FloatVector m = bits.sub(exponent.lanewise(VectorOperators.LSHL, PortableMath.FRACTION_BITS))
                    .reinterpretAsFloats();
            FloatVector s = m.sub(one).div(m.add(one));
            FloatVector t = s.mul(s);
            FloatVector series = t.fma(all(PortableMath.L9), all(PortableMath.L7))
                    .fma(t, all(PortableMath.L5))
                    .fma(t, all(PortableMath.L3))
                    .fma(t, all(2));
            ((FloatVector) exponent.convert(VectorOperators.I2F, 0))
                    .fma(all(PortableMath.LN_2), s.mul(series))
                    .intoArray(out, i);
        }
    }

    private static FloatVector at(float[] column, int path) {
        return FloatVector.fromArray(FLOATS, column, path);
    }

    private static FloatVector all(float value) {
        return FloatVector.broadcast(FLOATS, value);
    }
}
