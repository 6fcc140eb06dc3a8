/** The GPU engine: kernels that are compiled for one scene, and the buffers that they work on. */
package dev.lockstep.particles.engine.gpu;
