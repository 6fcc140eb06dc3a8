package dev.lockstep.cli.picture;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.OutputName;
import dev.lockstep.io.image.FrameRateException;
import dev.lockstep.io.image.FrameSchedule;
import dev.lockstep.io.image.ImageOutput;
import dev.lockstep.io.image.MissingEncoderException;
import dev.lockstep.life.Viewport;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that name the image file, its size and its frame rate. Add them with {@code @Mixin}. */
public final class ImageFileOptions {
    /** The size of a picture in pixels. */
    public record Size(int width, int height) {}

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "A .png of the last state, or a .gif or .mp4 of the run. MP4 needs ffmpeg.")
    private String name = "";

    @Option(names = "--size", paramLabel = "WxH", converter = SizeConverter.class, description = "The size in pixels.")
    private @Nullable Size size;

    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = FpsConverter.class,
            description = "Frames a second. The default is 20 for GIF, and else 30.")
    private @Nullable Integer fps;

    static final class SizeConverter implements ITypeConverter<Size> {
        @Override
        public Size convert(String text) {
            String[] sides = text.split("[xX×]", -1);
            if (sides.length != 2) {
                throw new TypeConversionException("'" + text + "' is not a size such as 1920x1080");
            }
            int width = (int) Count.parse(sides[0], 1, Viewport.MAX_SIDE);
            int height = (int) Count.parse(sides[1], 1, Viewport.MAX_SIDE);
            if (width * height > Viewport.MAX_PIXELS) {
                throw new TypeConversionException(
                        "'" + text + "' has more than the limit of " + Viewport.MAX_PIXELS + " pixels");
            }
            return new Size(width, height);
        }
    }

    static final class FpsConverter implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) Count.parse(text, 1, ImageOutput.MAX_FPS);
        }
    }

    public String name() {
        return name;
    }

    public Optional<Size> size() {
        return Optional.ofNullable(size);
    }

    /** Checks that the file can be written, before any work is done. The placeholder numbers a series of PNG files. */
    public ImageOutput output(String placeholder, boolean json) throws IOException {
        // Writing a PNG or a GIF loads AWT's image classes, which must not look for a display or for X11's libraries.
        System.setProperty("java.awt.headless", "true");
        Path file = Path.of(name);
        var _ = OutputName.takesStdout(file, json);
        try {
            return ImageOutput.of(file, placeholder, fps, Programs::find);
        } catch (FrameRateException e) {
            throw new UsageException(e.getMessage() + ": lower --fps, or write .mp4");
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        } catch (MissingEncoderException e) {
            throw new UnavailableException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Plans the frames as {@link FrameSchedule#of} does, and words any problem in terms of {@code --every}. */
    public static FrameSchedule schedule(
            ImageOutput output, BigInteger length, @Nullable BigInteger every, long preferred, Console console) {
        if (every != null && every.signum() == 0) {
            throw new UsageException("--every must be at least 1");
        }
        if (every != null && output.isStill()) {
            console.warn("a PNG shows only the last state: put " + output.placeholder() + " in its name for a series");
        }
        try {
            return FrameSchedule.of(output, length, every, preferred);
        } catch (IllegalArgumentException tooManyFrames) {
            throw new UsageException(tooManyFrames.getMessage() + ": raise --every");
        }
    }
}
