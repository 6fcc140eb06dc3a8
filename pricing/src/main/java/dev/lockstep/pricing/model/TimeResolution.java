package dev.lockstep.pricing.model;

import java.io.Serializable;

/**
 * How finely a model with no exact step is stepped.
 *
 * @param stepsPerYear the least that the user asked for
 * @param refinement multiplies the steps that the model's parameters call for, so that their bias falls with the sampling error
 */
public record TimeResolution(int stepsPerYear, double refinement) implements Serializable {}
