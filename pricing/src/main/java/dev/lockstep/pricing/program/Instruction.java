package dev.lockstep.pricing.program;

import java.io.Serializable;

/** One line of a {@link Program}. Its result is named by its place there. Unused operands are 0. */
public record Instruction(Op op, int a, int b, int c, int d) implements Serializable {}
