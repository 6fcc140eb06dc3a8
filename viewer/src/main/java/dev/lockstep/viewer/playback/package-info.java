/** Playback. One thread owns the simulation: it steps, executes commands, and draws frames for the connected pages. */
package dev.lockstep.viewer.playback;
