package dev.lockstep.particles;

import dev.lockstep.io.image.FrameCapture;
import dev.lockstep.io.image.FrameFormat;
import dev.lockstep.io.image.FrameSchedule;
import dev.lockstep.io.image.FrameSource;
import dev.lockstep.io.image.ImageOutput;
import dev.lockstep.io.image.MissingEncoderException;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a simulation, and saves a picture of its last state or an animation of the run. */
public final class ParticlePictureWriter {
    /**
     * What to draw.
     *
     * @param steps how many steps to take
     * @param every the steps between two frames, or null for about real time
     * @param fps the frames in a second, or null for the format's default
     * @param camera is given the camera that shows the whole scene, and returns the one to use
     * @param spin how many degrees the camera goes round during the run
     */
    public record Settings(
            int width,
            int height,
            long steps,
            @Nullable BigInteger every,
            @Nullable Integer fps,
            UnaryOperator<Camera> camera,
            double spin) {}

    private ParticlePictureWriter() {}

    /**
     * Writes a PNG, a GIF or an MP4, as the file's name says. A PNG with {@link Recorder#STEP} in its name is written for each
     * frame. If the monitor cancels, the frames so far are kept.
     *
     * @return the number of frames
     * @throws UnavailableException if MP4 is asked for, and there is no ffmpeg
     */
    public static int write(ParticleRenderer renderer, Path file, Settings settings, Monitor monitor)
            throws IOException {
        try {
            ImageOutput output = ImageOutput.of(file, Recorder.STEP, settings.fps, Programs::find);
            FrameSchedule schedule = FrameSchedule.of(
                    output, BigInteger.valueOf(settings.steps), settings.every, renderer.stepsPerFrame(output.fps()));
            return FrameCapture.run(frames(renderer, settings, schedule, monitor), schedule, output);
        } catch (MissingEncoderException e) {
            throw new UnavailableException(String.valueOf(e.getMessage()), e);
        }
    }

    private static FrameSource frames(
            ParticleRenderer renderer, Settings settings, FrameSchedule schedule, Monitor monitor) {
        Camera firstCamera = settings.camera.apply(renderer.fit(settings.width, settings.height));
        long firstStep = renderer.simulation().steps();
        byte[] pixels = new byte[settings.width * settings.height];
        return new FrameSource() {
            @Override
            public boolean advanceTo(int frame) {
                long remaining = firstStep
                        + schedule.time(frame).longValueExact()
                        - renderer.simulation().steps();
                renderer.advance(remaining, monitor.forPart(frame, 1, schedule.frames()));
                return !monitor.cancelled();
            }

            @Override
            public byte[] draw() {
                // Particles that fall without end have left the first view by the end of a long run.
                Camera camera = schedule.still() && renderer.isPastFit()
                        ? settings.camera.apply(renderer.fitCurrent(settings.width, settings.height))
                        : firstCamera;
                double done = (double) (renderer.simulation().steps() - firstStep) / Math.max(1, settings.steps);
                renderer.draw(camera.orbited(settings.spin * done, 0), settings.width, settings.height, pixels);
                return pixels;
            }

            @Override
            public FrameFormat format() {
                return new FrameFormat(settings.width, settings.height, renderer.palette());
            }

            @Override
            public BigInteger time() {
                return BigInteger.valueOf(renderer.simulation().steps());
            }
        };
    }
}
