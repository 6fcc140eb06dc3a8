/** The simple scalar engine, against which the other engines are checked. */
package dev.lockstep.pricing.engine.reference;
