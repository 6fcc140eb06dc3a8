/**
 * What becomes of a pattern. A {@code Watch} follows its population and says when to look closer. {@code AshReader} then
 * proves that the cells are periodic bodies that never meet, {@code Splitter} parts those into objects, and
 * {@code Naming} gives each its apgcode.
 */
package dev.lockstep.life.analysis;
