/** Starts a viewer on a pattern, a soup or a scene. */
package dev.lockstep.viewer;
