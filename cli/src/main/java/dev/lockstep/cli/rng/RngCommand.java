package dev.lockstep.cli.rng;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.random.Generator;
import dev.lockstep.random.GeneratorInfo;
import dev.lockstep.random.SequenceName;
import java.io.IOException;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code rng} group, with its two commands that only describe generators. */
@Command(
        name = "rng",
        description = "Make random numbers that are the same on the CPU and the GPU.",
        subcommands = {StreamCommand.class, SearchCommand.class},
        synopsisSubcommandLabel = "COMMAND",
        footer = {"", "Example:", "  lockstep rng stream --seed 42 --count 10 --distribution normal"})
public final class RngCommand {
    private final Console console;

    RngCommand(Console console) {
        this.console = console;
    }

    @Command(
            description = "Print the CUDA header that puts a generator inside your own kernels.",
            footer = {"", "Example:", "  lockstep rng header > lockstep_random.cuh"})
    void header(
            @Mixin GeneratorOption choice,
            @Option(names = "--json", description = "Print it inside one JSON object.") boolean json)
            throws IOException {
        SequenceName name = choice.name();
        String header = UsageException.ifRefused(() -> name.cudaHeader(choice.dimensions()));
        if (json) {
            console.println(new Json().put("generator", name.toString()).put("header", header));
        } else {
            console.println(header.stripTrailing());
        }
    }

    @Command(
            description = "List the generators, with period, GPU registers a thread, and test results.",
            footer = {"", "Example:", "  lockstep rng list --json"})
    void list(@Option(names = "--json", description = "Print one JSON object a line.") boolean json) {
        if (!json) {
            printRow("generator", "state bits", "period", "registers", "tests");
        }
        Generator.all().forEach(generator -> print(generator, json));
    }

    private void print(Generator generator, boolean json) {
        GeneratorInfo info = generator.info();
        boolean isDefault = generator.equals(Generator.DEFAULT);
        String tests = info.tests().orElseThrow();
        if (json) {
            console.println(new Json()
                    .put("name", generator.toString())
                    .put("default", isDefault)
                    .put("state_bits", info.stateBits())
                    .put("period", info.period())
                    .put("registers", info.registers())
                    .put("tests", tests)
                    .put("parameters", info.parameters().orElse(null)));
        } else {
            String name = generator + (isDefault ? " (default)" : "");
            printRow(name, info.stateBits(), info.period(), info.registers(), tests);
        }
    }

    private void printRow(Object name, Object bits, Object period, Object registers, Object tests) {
        console.println(String.format(Locale.ROOT, "%-18s  %10s  %-8s  %9s  %s", name, bits, period, registers, tests));
    }
}
