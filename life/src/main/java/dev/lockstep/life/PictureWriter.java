package dev.lockstep.life;

import dev.lockstep.io.image.FrameCapture;
import dev.lockstep.io.image.FrameSchedule;
import dev.lockstep.io.image.ImageOutput;
import dev.lockstep.io.image.MissingEncoderException;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;

/**
 * Saves a picture of a pattern, or an animation of its run. The file's extension chooses the format. A {@code .png} shows
 * the last generation, and a {@code .gif} or an {@code .mp4} shows the run. A {@code .png} with {@link #GENERATION} in its
 * name stands for a series, with one file for each frame.
 *
 * {@snippet :
 * Pattern gun = Pattern.builtIn("gosper-gun");
 * PictureWriter.write(gun, Path.of("gun.png"));
 * PictureWriter.write(gun, Path.of("gun.gif"), PictureOptions.DEFAULT.withGenerations(120).withScale(8));
 * }
 *
 * <p>The pixels are the same on every engine and device. A failure leaves an earlier file as it was. MP4 needs an
 * {@code ffmpeg} on the {@code PATH} that can encode H.264.
 */
public final class PictureWriter {
    /** In the name of a PNG file, this is replaced by the generation of each frame. */
    public static final String GENERATION = "{generation}";

    /**
     * What was written.
     *
     * @param framing the cells that are shown, and the size of the picture
     * @param frames the number of frames, which is lower than planned if the run was cancelled
     */
    public record Result(Framing framing, int frames) {}

    private PictureWriter() {}

    /** Draws a pattern as it is, with the default options. */
    public static Result write(Pattern pattern, Path file) throws IOException {
        return write(pattern, file, PictureOptions.DEFAULT);
    }

    /**
     * Runs a pattern on the engine and device that suit it, and draws it. Throws as
     * {@link #write(InteractiveUniverse, Path, PictureOptions, Monitor)} does.
     */
    public static Result write(Pattern pattern, Path file, PictureOptions options) throws IOException {
        long planned = options.settings
                .generations
                .min(BigInteger.valueOf(Long.MAX_VALUE))
                .longValue();
        try (var universe = InteractiveUniverse.of(pattern, UniverseOptions.DEFAULT.withPlannedGenerations(planned))) {
            universe.setColouring(pattern.rule().hasStateColours() ? Colouring.STATE : Colouring.PLAIN);
            return write(universe, file, options, Monitor.NONE);
        }
    }

    /**
     * Advances a universe by the options' generations, and draws it. The universe stays open at the generation that was
     * reached. It keeps the options' colouring, and {@linkplain InteractiveUniverse#setExactAges exact ages} stay on.
     *
     * <p>If the monitor cancels, the frames so far are saved, and the last shows the generation that was reached.
     *
     * @throws IllegalArgumentException if the name is not that of a known format, a GIF would play too fast, the picture
     *     would be too large, or there would be more than a million frames
     * @throws UnavailableException before the first step, if the file is an MP4 and ffmpeg is missing or lacks H.264
     */
    public static Result write(InteractiveUniverse universe, Path file, PictureOptions options, Monitor monitor)
            throws IOException {
        PictureOptions.Settings settings = options.settings;
        try {
            ImageOutput output = ImageOutput.of(file, GENERATION, settings.fps, Programs::find);
            FrameSchedule schedule = FrameSchedule.of(output, settings.generations, settings.interval, 1);
            if (settings.colouring != null) {
                universe.setColouring(settings.colouring);
            }
            universe.setExactAges(true);
            var source = new UniverseFrames(universe, schedule, options, monitor);
            int frames = FrameCapture.run(source, schedule, output);
            return new Result(source.framing(), frames);
        } catch (MissingEncoderException e) {
            throw new UnavailableException(String.valueOf(e.getMessage()), e);
        }
    }
}
