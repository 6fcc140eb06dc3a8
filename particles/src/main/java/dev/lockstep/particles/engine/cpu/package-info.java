/** The CPU engine. Every thread steps tiles of particles that stay in its L1 cache for many steps. */
package dev.lockstep.particles.engine.cpu;
