/** The GPU engine: kernels that are compiled for one scene, and the buffers on which they work. */
package dev.lockstep.particles.engine.gpu;
