package dev.lockstep.cli.rng;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.random.Generator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints a generator's CUDA header. */
@Command(
        name = "header",
        description = "Print the CUDA header that puts a generator inside your own kernels.",
        footer = {"", "Example:", "  lockstep rng header > lockstep_random.cuh"})
final class HeaderCommand implements Runnable {
    private final Console console;

    @Mixin
    private GeneratorOption choice = new GeneratorOption();

    @Option(names = "--json", description = "Print it inside one JSON object.")
    private boolean json;

    HeaderCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        Generator generator = choice.generator();
        if (json) {
            console.println(new Json().put("generator", generator.toString()).put("header", generator.cudaHeader()));
        } else {
            console.println(generator.cudaHeader().stripTrailing());
        }
    }
}
