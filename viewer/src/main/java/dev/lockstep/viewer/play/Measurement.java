package dev.lockstep.viewer.play;

import dev.lockstep.viewer.wire.Message;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A count of a show.
 *
 * @param updates how many cells or particles a step covers
 * @param box the rectangle around the cells, if there are any
 */
public record Measurement(
        BigInteger population, double updates, @Nullable Message box) {}
