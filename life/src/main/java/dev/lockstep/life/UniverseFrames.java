package dev.lockstep.life;

import dev.lockstep.io.image.FrameFormat;
import dev.lockstep.io.image.FrameSchedule;
import dev.lockstep.io.image.FrameSource;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Supplies a Life universe's frames to the image writer. The framing is chosen when the first frame is due. */
final class UniverseFrames implements FrameSource {
    /**
     * While ages are counted for a still picture, the universe is drawn every so many generations. With an even interval,
     * a zoomed-out picture shows blinkers as settled, just like blocks.
     */
    private static final BigInteger AGE_INTERVAL = BigInteger.TWO;

    private final InteractiveUniverse universe;
    private final FrameSchedule schedule;
    private final PictureOptions options;
    private final Monitor monitor;
    private final BigInteger start;
    private @Nullable Framing framing;
    private byte[] unscaled = {};
    private byte[] picture = {};

    UniverseFrames(InteractiveUniverse universe, FrameSchedule schedule, PictureOptions options, Monitor monitor) {
        this.universe = universe;
        this.schedule = schedule;
        this.options = options;
        this.monitor = monitor;
        start = universe.generation();
    }

    @Override
    public boolean advanceTo(int frame) {
        BigInteger time = schedule.time(frame);
        Monitor part = monitor.forPart(frame, 1, schedule.frames());
        if (framing != null) {
            universe.advance(generationsUntil(time), part);
        } else if (schedule.still()) {
            advanceToStill(time, part);
        } else {
            chooseFraming(
                    IntStream.range(0, schedule.frames())
                            .mapToObj(schedule::time)
                            .toList(),
                    part);
        }
        return !monitor.cancelled();
    }

    /**
     * Ages are counted only within a viewport. So for a picture of ages, the framing is chosen as many generations before
     * the end as the oldest age needs, and the universe is drawn from then on.
     */
    private void advanceToStill(BigInteger time, Monitor part) {
        int ageGenerations = universe.colouring() == Colouring.AGE ? InteractiveUniverse.MAX_AGE - 1 : 0;
        BigInteger drawn = time.min(BigInteger.valueOf(ageGenerations));
        boolean arrived = universe.advance(time.subtract(drawn), part);
        chooseFraming(List.of(arrived ? drawn : BigInteger.ZERO), part);
        while (arrived && generationsUntil(time).signum() > 0) {
            universe.draw(framing().viewport(), unscaled);
            arrived = universe.advance(generationsUntil(time).min(AGE_INTERVAL), part);
        }
    }

    private BigInteger generationsUntil(BigInteger time) {
        return start.add(time).subtract(universe.generation());
    }

    private void chooseFraming(List<BigInteger> timesFromNow, Monitor part) {
        Box window = options.settings.window;
        framing = Framing.of(window != null ? window : WindowFinder.find(universe, timesFromNow, part), options);
        unscaled = new byte[framing.viewport().pixels()];
        picture = new byte[framing.width() * framing.height()];
    }

    Framing framing() {
        return Objects.requireNonNull(framing);
    }

    @Override
    public byte[] draw() {
        framing().draw(universe, unscaled, picture);
        return picture;
    }

    @Override
    public FrameFormat format() {
        return new FrameFormat(
                framing().width(),
                framing().height(),
                universe.palette(framing().viewport().level()));
    }

    @Override
    public BigInteger time() {
        return universe.generation();
    }
}
