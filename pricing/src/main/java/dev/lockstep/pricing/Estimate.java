package dev.lockstep.pricing;

/**
 * A number that was estimated by simulation.
 *
 * @param standardError the sampling error, which does not include the bias of the method
 */
public record Estimate(double value, double standardError) {}
