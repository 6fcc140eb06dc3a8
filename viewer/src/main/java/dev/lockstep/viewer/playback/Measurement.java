package dev.lockstep.viewer.playback;

import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The figures that take a pass over a session's whole state.
 *
 * @param updates how many cells or particles one step updates
 * @param box the bounding box of the live cells, or null if there are none
 */
public record Measurement(
        BigInteger population, double updates, @Nullable Message box) {}
