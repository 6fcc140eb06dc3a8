/** The plain engine, with which the others are compared. */
package dev.lockstep.pricing.engine.reference;
