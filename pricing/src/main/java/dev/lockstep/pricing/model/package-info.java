/** How assets move. A new model is a {@link dev.lockstep.pricing.model.Dynamics}. */
package dev.lockstep.pricing.model;
