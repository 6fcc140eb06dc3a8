package dev.lockstep.cli.picture;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.ProfileReport;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.io.OutputFile;
import dev.lockstep.runtime.Profile;
import java.nio.file.Path;
import java.util.Locale;

/** What a render command wrote. */
public record RenderReport(String file, int frames, int width, int height) {
    /** Prints the last state of the run, as JSON or as text, and then what was written. */
    public void print(Json state, String text, RunOptions options, Profile profile, Console console) {
        if (options.json()) {
            state.put("file", file).put("frames", frames).put("width", width).put("height", height);
            console.println(options.profile() ? state.put("profile", ProfileReport.json(profile)) : state);
            return;
        }
        String unit = frames == 1 ? "frame" : "frames";
        String lines =
                String.format(Locale.ROOT, "%s\nwrote %s: %,d %s of %dx%d", text, file, frames, unit, width, height);
        if (OutputFile.isStdout(Path.of(file))) {
            console.printErr(lines);
        } else {
            console.println(lines);
        }
        if (options.profile()) {
            ProfileReport.print(profile, console);
        }
    }
}
