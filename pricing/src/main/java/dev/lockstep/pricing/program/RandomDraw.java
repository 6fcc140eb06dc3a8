package dev.lockstep.pricing.program;

/** One random word, as a standard normal and as the uniform of which that is the quantile. */
public record RandomDraw(Real uniform, Real normal) {}
