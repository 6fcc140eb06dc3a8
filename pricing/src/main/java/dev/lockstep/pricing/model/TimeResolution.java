package dev.lockstep.pricing.model;

import java.io.Serializable;

/**
 * Says how finely to step a model that has no exact step.
 *
 * @param stepsPerYear the minimum that the user asked for
 * @param refinement a factor on the steps that the model's parameters call for, so that the bias falls with the
 *     sampling error
 */
public record TimeResolution(int stepsPerYear, double refinement) implements Serializable {}
