package dev.lockstep.cli.completion;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * Prints a completion script. Picocli's own cannot offer both names and files for one argument, as {@code PATTERN}
 * needs, and reaches zsh only through its imitation of bash.
 */
@Command(
        name = "completion",
        description = "Print a script that makes Tab complete commands, flags, values and files.",
        footer = {
            "",
            "Save it, and source it from ~/.bashrc, or from ~/.zshrc after compinit.",
            "",
            "Example:",
            "  lockstep completion bash > ~/.lockstep.bash"
        })
public final class CompletionCommand implements Runnable {
    enum Shell {
        BASH,
        ZSH;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Console console;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(paramLabel = "SHELL", description = "One of: ${COMPLETION-CANDIDATES}.")
    private Shell shell = Shell.BASH;

    @Option(names = "--json", description = "Print it inside one JSON object.")
    private boolean json;

    CompletionCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        String script = resource("offer.sh").replace("        # CASES\n", Cases.of(spec.root())) + "\n"
                + resource("complete." + shell);
        if (json) {
            console.println(new Json().put("shell", shell.toString()).put("script", script));
        } else {
            console.println(script.stripTrailing());
        }
    }

    private static String resource(String name) {
        try (InputStream text = Objects.requireNonNull(CompletionCommand.class.getResourceAsStream(name))) {
            return new String(text.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
