package dev.lockstep.cli.life;

import dev.lockstep.cli.picture.Dimensions;
import dev.lockstep.cli.picture.FrameCapture;
import dev.lockstep.cli.picture.FrameSchedule;
import dev.lockstep.io.image.Picture;
import dev.lockstep.life.Box;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A universe whose picture is taken. It is framed when the first frame is due. */
final class UniverseFrames implements FrameCapture.Subject {
    /** Before a still of ages, frames are drawn this far apart, so that zoomed out a blinker holds as a block does. */
    private static final BigInteger AGE_STRIDE = BigInteger.TWO;

    private final InteractiveUniverse stage;
    private final FrameSchedule schedule;
    private final Optional<Box> window;
    private final Optional<Dimensions> size;
    private final BigInteger start;
    private @Nullable Framing framing;
    private byte[] frame = {};
    private byte[] magnified = {};

    UniverseFrames(InteractiveUniverse stage, FrameSchedule schedule, Optional<Box> window, Optional<Dimensions> size) {
        this.stage = stage;
        this.schedule = schedule;
        this.window = window;
        this.size = size;
        start = stage.generation();
        stage.setExactAges(true);
    }

    @Override
    public void advanceTo(BigInteger time, Monitor monitor) {
        if (framing != null) {
            stage.advance(left(time), monitor);
        } else if (schedule.still()) {
            advanceToStill(time, monitor);
        } else {
            frame(IntStream.range(0, schedule.frames()).mapToObj(schedule::time).toList(), monitor);
        }
    }

    /** Ages are counted in a view, so that is chosen as early as the oldest of them. */
    private void advanceToStill(BigInteger time, Monitor monitor) {
        BigInteger watched =
                time.min(BigInteger.valueOf(stage.colouring() == Colouring.AGE ? InteractiveUniverse.MAX_AGE - 1 : 0));
        boolean arrived = stage.advance(time.subtract(watched), monitor);
        frame(List.of(arrived ? watched : BigInteger.ZERO), monitor);
        while (arrived && left(time).signum() > 0) {
            stage.draw(framing().view(), frame);
            arrived = stage.advance(left(time).min(AGE_STRIDE), monitor);
        }
    }

    private BigInteger left(BigInteger time) {
        return start.add(time).subtract(stage.generation());
    }

    private void frame(List<BigInteger> times, Monitor monitor) {
        framing = Framing.of(window.orElseGet(() -> ViewFinder.window(stage, times, monitor)), size);
        frame = new byte[framing.view().pixels()];
        magnified = new byte[framing.size().width() * framing.size().height()];
    }

    Framing framing() {
        return Objects.requireNonNull(framing);
    }

    @Override
    public byte[] draw() {
        stage.draw(framing().view(), frame);
        framing().magnify(frame, magnified);
        return magnified;
    }

    @Override
    public Picture picture() {
        return new Picture(framing().size().width(), framing().size().height(), stage.palette());
    }

    @Override
    public BigInteger now() {
        return stage.generation();
    }
}
