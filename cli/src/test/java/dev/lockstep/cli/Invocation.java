package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.function.ToIntFunction;

/** What a command line did when it was run in this process. */
public record Invocation(int code, String out, String err) {
    public static Invocation of(String... args) {
        return withInput("", args);
    }

    public static Invocation withInput(String stdin, String... args) {
        return capture(stdin, console -> Main.run(console, args));
    }

    /** Runs anything that takes a console, for a test that needs to reach it. */
    public static Invocation capture(String stdin, ToIntFunction<Console> run) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int code = run.applyAsInt(new Console(new ByteArrayInputStream(stdin.getBytes(UTF_8)), out, err, false));
        return new Invocation(code, out.toString(UTF_8), err.toString(UTF_8));
    }
}
