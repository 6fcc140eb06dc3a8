package dev.lockstep.pricing.program;

/** One random word in two forms: as a uniform, and as the standard normal that is the quantile of that uniform. */
public record RandomDraw(Real uniform, Real normal) {}
