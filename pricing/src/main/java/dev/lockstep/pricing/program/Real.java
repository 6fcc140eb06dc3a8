package dev.lockstep.pricing.program;

import java.util.List;

/** A symbolic number on a path. Computing with it records an instruction, which is later run in single precision. */
public final class Real {
    final ProgramRecorder recorder;
    final Op op;
    final List<Real> operands;

    /** The bits of a constant, or the index of an input or a count. */
    final int literal;

    Real(ProgramRecorder recorder, Op op, List<Real> operands, int literal) {
        this.recorder = recorder;
        this.op = op;
        this.operands = operands;
        this.literal = literal;
    }

    public Real plus(Real other) {
        return recorder.add(Op.ADD, this, other);
    }

    public Real minus(Real other) {
        return recorder.add(Op.SUBTRACT, this, other);
    }

    public Real times(Real other) {
        return recorder.add(Op.MULTIPLY, this, other);
    }

    public Real over(Real other) {
        return recorder.add(Op.DIVIDE, this, other);
    }

    /** Returns this times a factor, plus a term, rounded once. */
    public Real fma(Real factor, Real term) {
        return recorder.add(Op.FMA, this, factor, term);
    }

    /** Adds a number that is the same for all options. */
    public Real plus(float constant) {
        return plus(recorder.constant(constant));
    }

    /** Multiplies by a number that is the same for all options. */
    public Real times(float constant) {
        return times(recorder.constant(constant));
    }

    /** Returns a constant minus this. */
    public Real subtractedFrom(float constant) {
        return recorder.constant(constant).minus(this);
    }

    public Real squared() {
        return times(this);
    }

    public Real sqrt() {
        return recorder.add(Op.SQRT, this);
    }

    /** Returns this, clamped to the range in which {@link #exp} is valid. */
    public Real bounded() {
        return atLeast(-PortableMath.EXP_LIMIT).atMost(PortableMath.EXP_LIMIT);
    }

    /** Returns the exponential, which is meaningless further than {@link PortableMath#EXP_LIMIT} from zero. */
    public Real exp() {
        return recorder.add(Op.EXP, this);
    }

    /** Returns {@link #exp} minus 1, without losing precision near 0. */
    public Real expm1() {
        Real series = recorder.constant(1f / 720);
        for (float coefficient : new float[] {1f / 120, 1f / 24, 1f / 6, 1f / 2, 1}) {
            series = series.fma(this, recorder.constant(coefficient));
        }
        return squared().ifAbove(recorder.constant(0x1p-6f), exp().plus(-1), series.times(this));
    }

    public Real abs() {
        return max(subtractedFrom(0));
    }

    public Real log() {
        return recorder.add(Op.LOG, this);
    }

    /** Selects {@code then} if this is above the bound, and otherwise the other number. Both are always computed. */
    public Real ifAbove(Real bound, Real then, Real otherwise) {
        return recorder.add(Op.CHOOSE, this, bound, then, otherwise);
    }

    public Real ifPositive(Real then, Real otherwise) {
        return ifAbove(recorder.constant(0), then, otherwise);
    }

    public Real max(Real other) {
        return ifAbove(other, this, other);
    }

    public Real min(Real other) {
        return ifAbove(other, other, this);
    }

    public Real atLeast(float constant) {
        return max(recorder.constant(constant));
    }

    public Real atMost(float constant) {
        return min(recorder.constant(constant));
    }
}
