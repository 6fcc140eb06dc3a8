/** What every engine is given and must do, and the choice among them. Each engine has a package below this one. */
package dev.lockstep.life.engine;
