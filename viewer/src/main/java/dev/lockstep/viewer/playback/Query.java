package dev.lockstep.viewer.playback;

import dev.lockstep.runtime.Monitor;
import java.util.function.Function;

/**
 * A page's question, whose answer is computed away from the playback thread.
 *
 * @param isSlow whether it may run for a long time. Only one such query runs at once.
 */
public record Query(boolean isSlow, Function<Monitor, byte[]> answer) {
    public static Query quick(Function<Monitor, byte[]> answer) {
        return new Query(false, answer);
    }

    public static Query slow(Function<Monitor, byte[]> answer) {
        return new Query(true, answer);
    }
}
