/** What every engine does, and the choice between them. Each engine has a package below this one. */
package dev.lockstep.particles.engine;
