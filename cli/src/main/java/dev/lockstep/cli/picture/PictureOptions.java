package dev.lockstep.cli.picture;

import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.OutputName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options that say what file is made. Add them with {@code @Mixin}. */
public final class PictureOptions {
    private static final int MAX_FPS = 240;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "A .png of the last state, or a .gif or .mp4 of the run. MP4 needs ffmpeg.")
    private String name = "";

    @Option(
            names = "--size",
            paramLabel = "WxH",
            converter = Dimensions.Converter.class,
            description = "The size in pixels.")
    private @Nullable Dimensions size;

    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = Rate.class,
            description = "Frames a second. The default is 20 for GIF, and else 30.")
    private @Nullable Integer fps;

    static final class Rate implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) Count.parse(text, 1, MAX_FPS);
        }
    }

    public Optional<Dimensions> size() {
        return Optional.ofNullable(size);
    }

    /**
     * Checks that the file could be made, before any work is done.
     *
     * @param placeholder stands for the time in the names of a series of PNG files
     */
    public PictureOutput destination(String placeholder, boolean json) throws IOException {
        var _ = OutputName.takesStdout(Path.of(name), json);
        return PictureOutput.of(name, placeholder, Optional.ofNullable(fps), String.valueOf(System.getenv("PATH")));
    }
}
