/**
 * Counts a soup that does not settle. {@code GrowingSoup} separates the growing objects from the ash, and they get Catagolue's
 * names from {@code LinearGrowth} or else from {@code PowerLaw}.
 */
package dev.lockstep.life.census.growth;
