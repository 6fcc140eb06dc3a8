/** Editing Life: strokes, the selection, the clipboard and the pattern that is being pasted. */
package dev.lockstep.viewer.life.edit;
