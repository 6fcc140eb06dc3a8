/**
 * Describes how assets move, both in the model and under the tilts of importance sampling. To add a model, implement
 * {@link dev.lockstep.pricing.model.Dynamics}.
 */
package dev.lockstep.pricing.model;
