package dev.lockstep.cli.rng;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.random.Generator;
import dev.lockstep.random.source.Algorithm;
import dev.lockstep.random.source.Catalogue;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Describes the generators that have names. */
@Command(
        name = "list",
        description = "List the generators, with period, GPU registers a thread, and TestU01 results.",
        footer = {"", "Example:", "  lockstep rng list --json"})
final class ListCommand implements Runnable {
    private final Console console;

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    ListCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        if (!json) {
            printRow("generator", "state bits", "period", "registers", "tests");
        }
        Catalogue.entries().forEach(this::print);
    }

    private void print(Catalogue.Entry entry) {
        Algorithm each = entry.algorithm();
        boolean isDefault = each.name().equals(Generator.DEFAULT.toString());
        if (json) {
            console.println(new Json()
                    .put("name", each.name())
                    .put("default", isDefault)
                    .put("state_bits", each.stateBits())
                    .put("period", each.period())
                    .put("registers", each.registers())
                    .put("tests", entry.tests())
                    .put(
                            "parameters",
                            each instanceof Algorithm.Warp warp ? warp.set().toString() : null));
        } else {
            String name = each.name() + (isDefault ? " (default)" : "");
            printRow(name, each.stateBits(), each.period(), each.registers(), entry.tests());
        }
    }

    private void printRow(Object name, Object bits, Object period, Object registers, Object tests) {
        console.println(String.format(Locale.ROOT, "%-18s  %10s  %-8s  %9s  %s", name, bits, period, registers, tests));
    }
}
