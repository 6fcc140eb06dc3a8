package dev.lockstep.cli.picture;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.ProfileReport;
import dev.lockstep.cli.console.Progress;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.io.OutputFile;
import dev.lockstep.io.image.Picture;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs a subject through a schedule, saves its frames, and reports. After Ctrl-C it saves those that it has. */
public final class FrameCapture {
    /** What is run and drawn. */
    public interface Subject {
        /** Goes on until so far into the run, unless the monitor cancels. */
        void advanceTo(BigInteger time, Monitor monitor);

        /** A frame of the present state, which may overwrite the last. */
        byte[] draw();

        /** The size and colours of the frames, once the first is drawn. */
        Picture picture();

        /** The generation or the step. */
        BigInteger now();
    }

    private final PictureOutput destination;
    private final FrameSchedule schedule;
    private final Subject subject;
    private final Progress progress;
    private int taken;
    private boolean stopped;
    private byte @Nullable [] first;

    public FrameCapture(PictureOutput destination, FrameSchedule schedule, Subject subject, Progress progress) {
        this.destination = destination;
        this.schedule = schedule;
        this.subject = subject;
        this.progress = progress;
    }

    public void run() throws IOException {
        first = take();
        destination.write(subject.picture(), this::next, () -> subject.now().toString());
        progress.hide();
    }

    private byte @Nullable [] next() {
        byte[] frame = first;
        first = null;
        return frame != null || stopped || taken == schedule.frames() ? frame : take();
    }

    /** Returns null if it was stopped where the last frame was taken. */
    private byte @Nullable [] take() {
        BigInteger before = subject.now();
        subject.advanceTo(schedule.time(taken), progress.leg(taken, 1, schedule.frames()));
        stopped = progress.cancelled();
        if (taken > 0 && subject.now().equals(before)) {
            return null;
        }
        taken++;
        return subject.draw();
    }

    /**
     * Prints the last state and what was written.
     *
     * @param unit what {@link Subject#now} counts
     */
    public void report(Json state, String text, String unit, RunOptions options, Profile profile, Console console) {
        if (stopped) {
            console.warn("stopped at " + unit + " " + subject.now() + ", and saved the frames up to there");
        }
        Picture picture = subject.picture();
        if (options.json()) {
            state.put("file", destination.name())
                    .put("frames", taken)
                    .put("width", picture.width())
                    .put("height", picture.height());
            console.println(options.profile() ? state.put("profile", ProfileReport.json(profile)) : state);
            return;
        }
        String lines = String.format(
                Locale.ROOT,
                "%s\nwrote %s: %,d %s of %dx%d",
                text,
                destination.name(),
                taken,
                taken == 1 ? "frame" : "frames",
                picture.width(),
                picture.height());
        if (OutputFile.isStdout(Path.of(destination.name()))) {
            console.printErr(lines);
        } else {
            console.println(lines);
        }
        if (options.profile()) {
            ProfileReport.print(profile, console);
        }
    }
}
