/**
 * The dense engine for the GPU. The board stays on the card: it is filled, stepped and measured there, and only
 * snapshots come back. {@code layout.cuh} explains how it lies in memory, and {@code step.cu} how it is stepped.
 */
package dev.lockstep.life.engine.dense.gpu;
