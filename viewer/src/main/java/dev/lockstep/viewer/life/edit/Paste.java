package dev.lockstep.viewer.life.edit;

import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.life.history.Version;
import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A clip that is waiting to be put down. Its cell (0, 0) is the one under the pointer. Only the page knows where that is, so
 * moving the preview needs no message.
 */
final class Paste {
    /** The selection from which a clip was lifted. Its cells stay there until the clip is put down. */
    record Origin(Version version, Clip clip) {}

    /** Something that was done to the clip. The steps are kept so that generations can be taken back. */
    private sealed interface Step {}

    private record Turned(Turn turn) implements Step {}

    private record Advanced(BigInteger generations) implements Step {}

    private final Clip first;
    private final @Nullable Origin origin;
    private final boolean repeats;
    private final String note;
    private List<Step> steps = List.of();
    private Clip clip;

    /**
     * Begins a paste.
     *
     * @param repeats whether it is a stamp, which can be put down many times
     * @param note a warning for the page to show, or an empty string
     */
    Paste(Clip clip, @Nullable Origin origin, boolean repeats, String note) {
        first = clip;
        this.clip = clip;
        this.origin = origin;
        this.repeats = repeats;
        this.note = note;
    }

    Clip clip() {
        return clip;
    }

    @Nullable
    Origin origin() {
        return origin;
    }

    boolean repeats() {
        return repeats;
    }

    void turn(Turn turn) {
        clip = turn.apply(clip);
        add(new Turned(turn));
    }

    void advance(BigInteger generations, UniverseOptions options, Monitor monitor) {
        clip = clip.with(clip.cells().advance(generations, options, monitor));
        add(new Advanced(generations));
    }

    private void add(Step step) {
        steps = Stream.concat(steps.stream(), Stream.of(step)).toList();
    }

    /** Takes back up to this many generations, by starting again from the first clip. */
    void rewind(BigInteger generations, UniverseOptions options, Monitor monitor) {
        BigInteger left = advanced().subtract(generations).max(BigInteger.ZERO);
        var again = new Paste(first, origin, repeats, note);
        BigInteger due = BigInteger.ZERO;
        for (Step step : steps) {
            switch (step) {
                case Advanced(BigInteger taken) -> {
                    due = due.add(taken.min(left));
                    left = left.subtract(taken.min(left));
                }
                case Turned(Turn turn) -> {
                    again.advanceIfAny(due, options, monitor);
                    due = BigInteger.ZERO;
                    again.turn(turn);
                }
            }
        }
        again.advanceIfAny(due, options, monitor);
        steps = again.steps;
        clip = again.clip;
    }

    private void advanceIfAny(BigInteger generations, UniverseOptions options, Monitor monitor) {
        if (generations.signum() > 0) {
            advance(generations, options, monitor);
        }
    }

    private BigInteger advanced() {
        return steps.stream()
                .map(step -> step instanceof Advanced(BigInteger generations) ? generations : BigInteger.ZERO)
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    Message describe() {
        return new Message()
                .put("box", Boxes.describe(clip.box()))
                .put("advanced", advanced())
                .put("moves", origin != null)
                .put("repeats", repeats)
                .put("note", note);
    }
}
