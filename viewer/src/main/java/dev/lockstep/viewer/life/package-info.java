/** Life as the page plays it: soups and patterns, edits, and their undoing. */
package dev.lockstep.viewer.life;
