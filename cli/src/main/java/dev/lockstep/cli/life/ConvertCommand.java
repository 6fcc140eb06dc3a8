package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.SnapshotWriter;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code life convert} command, which reads a pattern and writes it in another format. */
@Command(
        name = "convert",
        description = "Write a pattern in another format.",
        footer = {"", "Examples:", "  lockstep life convert pasted.txt clean.rle", "  lockstep life convert xq4_153 -"})
final class ConvertCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            index = "0",
            paramLabel = "PATTERN",
            description = PatternArgument.DESCRIPTION,
            completionCandidates = PatternArgument.Names.class)
    private String pattern = "";

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description =
                    "A .rle, .mc, .cells or .lif file, with .gz if it is to be compressed; or - for RLE on stdout.")
    private String out = "";

    @Mixin
    private RuleOptions rule = new RuleOptions();

    @Option(names = "--json", description = "Describe the pattern in one JSON object.")
    private boolean json;

    ConvertCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        SnapshotWriter output = PatternOutput.open(out, json, console);
        Pattern read = PatternArgument.read(pattern, rule, console);
        try (output) {
            output.write(read);
        }
        if (json) {
            console.println(
                    LifeRunReport.cells(read.rule(), read.generation(), read.population(), read.box(), read.digest()));
        }
        return ExitCode.DONE;
    }
}
