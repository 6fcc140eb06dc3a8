package dev.lockstep.cli.completion;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints picocli's completion script. The same script serves bash and zsh, which loads its imitation of bash for it. */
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
        // Picocli turns off the shell's fallback to file names, which a PATTERN or SCENE needs beside its built-in
        // names.
        String script = AutoComplete.bash("lockstep", CompletionModel.of(spec.root()))
                .replaceAll(".*compopt \\+o default\n", "");
        if (json) {
            console.println(new Json().put("shell", shell.toString()).put("script", script));
        } else {
            console.println(script.stripTrailing());
        }
    }
}
