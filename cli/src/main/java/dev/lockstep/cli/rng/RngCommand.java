package dev.lockstep.cli.rng;

import picocli.CommandLine.Command;

/** The group of random number commands. */
@Command(
        name = "rng",
        description = "Make random numbers that are the same on the CPU and the GPU.",
        subcommands = {ListCommand.class, StreamCommand.class, HeaderCommand.class, SearchCommand.class},
        synopsisSubcommandLabel = "COMMAND",
        footer = {"", "Example:", "  lockstep rng stream --seed 42 --count 10 --distribution normal"})
public final class RngCommand {}
