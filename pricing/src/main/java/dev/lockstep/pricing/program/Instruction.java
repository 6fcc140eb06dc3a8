package dev.lockstep.pricing.program;

import java.io.Serializable;

/** One operation of a {@link Program}. Later instructions refer to its result by its index. Unused operands are 0. */
public record Instruction(Op op, int a, int b, int c, int d) implements Serializable {}
