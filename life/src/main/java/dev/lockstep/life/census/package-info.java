/**
 * What the parts of the soup census share: soups and their symmetries, batches, results, and the interface of a
 * counter.
 *
 * <p>{@code search} hands batches of soups to a {@code SoupCounter} from {@code cpu} or {@code gpu}, and adds up the
 * results in order. {@code file} stores them. A fast engine either proves what a soup's ash is, or defers the soup to a
 * more general one: from the GPU to the CPU's boards, and from those to the general engines. So the counts do not
 * depend on where they were made.
 */
package dev.lockstep.life.census;
