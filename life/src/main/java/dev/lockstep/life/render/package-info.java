/**
 * Turns an engine's cells into the frames and colours that {@link dev.lockstep.life.InteractiveUniverse} returns. The
 * engines do the drawing itself, on the canvas of the {@code raster} package.
 */
package dev.lockstep.life.render;
