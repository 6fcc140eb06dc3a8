/** Reads and writes particle files: CSV, VTK's XML formats, extended XYZ and checkpoints. */
package dev.lockstep.particles.format;
