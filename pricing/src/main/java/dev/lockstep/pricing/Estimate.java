package dev.lockstep.pricing;

/**
 * A number found by simulation.
 *
 * @param standardError its sampling error, which does not include the bias of the method
 */
public record Estimate(double value, double standardError) {}
