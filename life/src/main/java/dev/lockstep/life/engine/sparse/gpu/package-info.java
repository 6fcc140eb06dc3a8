/**
 * The sparse engine for the GPU. Tiles, the table that finds them, and the list of those that can change all stay on the
 * card. {@code tiles.cuh} explains how they lie in memory and when they sleep, and {@code pass.cu} how they are stepped.
 */
package dev.lockstep.life.engine.sparse.gpu;
