/**
 * The canvas that engines draw on, and the painters that they share. An engine gives a {@link
 * dev.lockstep.life.raster.Canvas} the state of each cell, or the exact number of live cells in each pixel, and the canvas
 * turns that into palette indexes. That is why all engines draw the same frames.
 */
package dev.lockstep.life.raster;
