/** Reads and writes scenes as TOML. The built-in scenes are resources of this package. */
package dev.lockstep.particles.toml;
