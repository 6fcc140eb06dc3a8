/** Starts the live viewer on a pattern, a soup or a scene, and opens it in a browser. */
package dev.lockstep.viewer;
