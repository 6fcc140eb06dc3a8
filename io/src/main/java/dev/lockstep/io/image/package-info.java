/**
 * Writes pictures and animations as PNG, GIF and MP4 files. A pixel is one byte, which is an index into a palette of 256
 * colours. {@link dev.lockstep.io.image.FrameCapture} takes frames from a simulation at the times of a
 * {@link dev.lockstep.io.image.FrameSchedule}, and saves them to an {@link dev.lockstep.io.image.ImageOutput}.
 */
package dev.lockstep.io.image;
