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
    /** The start of the line with which picocli's script offers built-in patterns and scenes. */
    private static final String BUILT_IN_NAMES = "positionals=$( compReplyArray \"${" + CompletionModel.FILE_OR_NAME;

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
        // A PATTERN or SCENE is a file or a built-in name, and picocli offers only one kind. So keep the shell's
        // fallback to file names, and offer the built-in names only where no file matches.
        String script = AutoComplete.bash("lockstep", CompletionModel.of(spec.root()))
                .replaceAll(".*compopt \\+o default\n", "")
                .replace(BUILT_IN_NAMES, "ls -d -- \"${curr_word}\"* >/dev/null 2>&1 || " + BUILT_IN_NAMES);
        if (json) {
            console.println(new Json().put("shell", shell.toString()).put("script", script));
        } else {
            console.println(script.stripTrailing());
        }
    }
}
