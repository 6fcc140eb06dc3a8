/** The CPU engine: tiles of particles that stay in a core's first cache for many steps, on all threads. */
package dev.lockstep.particles.engine.cpu;
