package dev.lockstep.cli.particles;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.options.EncodingOption;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Prints a scene as TOML, with every default filled in. */
@Command(
        name = "scene",
        description = "Print a scene as TOML, with every default filled in, to check it or to start your own from.",
        footer = {"", "Example:", "  lockstep particles scene fountain > mine.toml"})
final class SceneCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "SCENE", description = "A TOML file, or " + SceneArguments.BUILT_INS + ".")
    private String name = "";

    @Mixin
    private EncodingOption encoding = new EncodingOption();

    SceneCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        console.println(SceneArguments.named(name, encoding).toToml().stripTrailing());
        return ExitCode.DONE;
    }
}
