/** Rules as text, and what they mean: a transition for the cells and a topology for the grid. */
package dev.lockstep.life.rule;
