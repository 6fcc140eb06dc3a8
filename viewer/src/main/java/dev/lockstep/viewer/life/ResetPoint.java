package dev.lockstep.viewer.life;

import java.math.BigInteger;

/**
 * The state to which the reset command returns.
 *
 * @param revision the number of the last edit that it includes, or 0
 * @param contentId an identity that stays the same for as long as the page should keep its camera
 */
record ResetPoint(PatternSource start, BigInteger generation, long revision, Object contentId) {}
