package dev.lockstep.io.image;

import java.io.IOException;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Runs a simulation and saves its frames. If the run is cancelled, it saves the frames so far and the state that was reached. */
public final class FrameCapture {
    private final FrameSource source;
    private final int wanted;
    private int taken;
    private boolean cancelled;

    /** The first frame is drawn ahead of the encoder, because the encoder needs the format before it starts. */
    private byte @Nullable [] first;

    private FrameCapture(FrameSource source, int wanted) {
        this.source = source;
        this.wanted = wanted;
    }

    /**
     * Takes the frames of a schedule, and returns how many were saved.
     *
     * @throws MissingEncoderException before the first step, if the output is an MP4 that ffmpeg cannot encode
     */
    public static int run(FrameSource source, FrameSchedule schedule, ImageOutput output) throws IOException {
        ImageOutput.Writer writer = output.writer();
        var capture = new FrameCapture(source, schedule.frames());
        capture.first = capture.take();
        writer.write(source.format(), capture::next, source::time);
        return capture.taken;
    }

    private byte @Nullable [] next() {
        byte[] frame = first;
        first = null;
        return frame != null || cancelled || taken == wanted ? frame : take();
    }

    /** Returns null if the run was cancelled before it moved on from the previous frame. */
    private byte @Nullable [] take() {
        BigInteger before = source.time();
        cancelled = !source.advanceTo(taken);
        if (taken > 0 && source.time().equals(before)) {
            return null;
        }
        taken++;
        return source.draw();
    }
}
