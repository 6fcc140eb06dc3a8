/**
 * The sparse engine for rules whose range is too long for the halos of small tiles, on the CPU and on a GPU.
 *
 * <p>A tile is several times as wide as the rule's range, and a pass is one generation. The host keeps the map of tiles and
 * decides which rectangle of each must be stepped. A {@link dev.lockstep.life.engine.sparse.large.LargeTileStore} holds the
 * cells on its device, and steps those rectangles.
 *
 * <p>A tile has a copy for the even generations and one for the odd. A pass compares its result with the copy that it
 * overwrites, and only cells within range of a difference are stepped in the next pass. So still lifes and oscillators of
 * period 2 sleep, also under a rule with two phases.
 */
@NullMarked
package dev.lockstep.life.engine.sparse.large;

import org.jspecify.annotations.NullMarked;
