/** The undo history of a Life session. Life is deterministic, so any earlier state can be computed again. */
package dev.lockstep.viewer.life.history;
