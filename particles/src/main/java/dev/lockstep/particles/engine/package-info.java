/** The interface of a particle engine, and the code that engines share. Each engine has a package below this one. */
package dev.lockstep.particles.engine;
