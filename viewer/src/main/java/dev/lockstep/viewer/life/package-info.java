/** The viewer's Life session: opening soups and patterns, editing, undo and downloads. */
package dev.lockstep.viewer.life;
