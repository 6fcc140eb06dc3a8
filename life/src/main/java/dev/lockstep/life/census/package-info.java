/**
 * The soup census. A {@code Survey} hands batches of soups to a {@code Counter}, and adds up their tallies in order. A fast
 * engine either proves a soup's ash or passes the soup on, from the GPU to the CPU's boards to the general engines, so the
 * counts do not depend on where they were made.
 */
package dev.lockstep.life.census;
