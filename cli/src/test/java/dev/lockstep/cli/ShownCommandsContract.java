package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.lockstep.cli.console.Console;
import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** What the help texts and the manual show of a tree of commands must parse. {@code scripts/smoke/docs} also runs it. */
public abstract class ShownCommandsContract {
    private final Class<? extends Root> root;
    private final CommandSpec top;

    protected ShownCommandsContract(Class<? extends Root> root) {
        this.root = root;
        this.top = parser().getCommandSpec();
    }

    @TestFactory
    Stream<DynamicTest> noHelpSplitsAWord() {
        return tree(top)
                .map(command -> dynamicTest(command.qualifiedName(), () -> {
                    String wrapped = command.commandLine().getUsageMessage();
                    String unwrapped =
                            command.commandLine().setUsageHelpWidth(2000).getUsageMessage();
                    command.commandLine().setUsageHelpWidth(80);
                    // Picocli may end a line at punctuation within a word. If it does, reword that text.
                    assertThat(wrapped.split("\\s+", -1)).isEqualTo(unwrapped.split("\\s+", -1));
                }));
    }

    @TestFactory
    Stream<DynamicTest> everyHelpHasAnExampleThatParses() {
        return tree(top)
                .map(command -> dynamicTest(command.qualifiedName(), () -> {
                    String help = command.commandLine().getUsageMessage();
                    assertThat(command.findOption("--help")).isNotNull();
                    assertThat(help).containsPattern("\nExamples?:\n");
                    String section = help.substring(help.lastIndexOf("\nExample") + 1);
                    assertThat(section.lines().skip(1))
                            .as("lines that were not wrapped")
                            .allMatch(line -> line.startsWith("  "));
                    List<ShownCommand> examples = ShownCommand.inText("--help", section);
                    assertThat(examples).isNotEmpty();
                    for (ShownCommand example : examples) {
                        assertThat(parse(example.words()))
                                .extracting(reached -> reached.getCommandSpec().qualifiedName())
                                .as("the commands of %s", example)
                                .contains(command.qualifiedName());
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> everyCommandInTheManualParses() throws IOException {
        var shown = new ArrayList<>(ShownCommand.inPage(Needs.file(Path.of("../README.md"))));
        try (var pages = Files.newDirectoryStream(Path.of("../docs"), "*.md")) {
            for (Path page : pages) {
                shown.addAll(ShownCommand.inPage(page));
            }
        }
        shown.removeIf(command -> !command.isUnder(top.name()));
        assertThat(shown).isNotEmpty();
        return shown.stream()
                .map(command -> dynamicTest(command.toString(), () -> {
                    // Prose may name a command without the arguments that it needs.
                    String line = String.join(" ", command.words());
                    if (tree(top).noneMatch(known -> known.qualifiedName().equals(line))) {
                        parse(command.words().stream()
                                .map(word -> word.equals("N") ? "1" : word)
                                .toList());
                    }
                }));
    }

    @Test
    void aWrongExampleWouldBeNoticed() {
        for (String wrong : List.of("life census --soup 1", "life census --soups many", "life sensus")) {
            ShownCommand command = ShownCommand.inText("test", "./" + top.name() + " " + wrong + " | head")
                    .getFirst();
            assertThatThrownBy(() -> parse(command.words())).isInstanceOf(ParameterException.class);
        }
    }

    private static Stream<CommandSpec> tree(CommandSpec command) {
        return Stream.concat(
                Stream.of(command),
                command.subcommands().values().stream().distinct().flatMap(below -> tree(below.getCommandSpec())));
    }

    private List<CommandLine> parse(List<String> words) {
        List<String> name = List.of(top.name().split(" ", -1));
        assertThat(words).startsWith(name.toArray(String[]::new));
        return parser().parseArgs(words.subList(name.size(), words.size()).toArray(String[]::new))
                .asCommandLineList();
    }

    private CommandLine parser() {
        OutputStream nowhere = OutputStream.nullOutputStream();
        return Main.parser(root, new Console(InputStream.nullInputStream(), nowhere, nowhere, false));
    }
}
