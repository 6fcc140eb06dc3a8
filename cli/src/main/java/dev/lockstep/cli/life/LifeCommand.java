package dev.lockstep.cli.life;

import picocli.CommandLine.Command;

/** The {@code life} command, which only groups its subcommands. */
@Command(
        name = "life",
        description = "Run Life-like cellular automata.",
        subcommands = {
            LifeRunCommand.class,
            LifeRenderCommand.class,
            AnalyzeCommand.class,
            CensusCommand.class,
            ConvertCommand.class
        },
        synopsisSubcommandLabel = "COMMAND",
        footer = {"", "Example:", "  lockstep life run soup.rle --rule B3/S23:T4096,4096 -g 10000 -o out.rle"})
public final class LifeCommand {}
