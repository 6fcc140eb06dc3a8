/**
 * The dense engines, which store and step every cell of a bounded board. This package has what the CPU, GPU and banded
 * engines share: a board as rows of bits in host memory, and the code that draws, counts and edits one.
 */
package dev.lockstep.life.engine.dense;
