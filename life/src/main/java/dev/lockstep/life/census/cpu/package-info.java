/** Counts soups on the CPU. Each thread has a {@code SoupRunner}, which runs one soup at a time on a board of its own. */
package dev.lockstep.life.census.cpu;
