package dev.lockstep.viewer.life;

import java.math.BigInteger;

/**
 * Where reset goes back to.
 *
 * @param revision the last edit that is part of it, or 0
 * @param subject the same object for as long as the page can keep its camera
 */
record ResetPoint(PatternSource start, BigInteger generation, long revision, Object subject) {}
