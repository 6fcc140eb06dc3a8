package dev.lockstep.cli.particles;

import picocli.CommandLine.Command;

/** The group of particle commands. */
@Command(
        name = "particles",
        description = "Run particle systems.",
        subcommands = {ParticleRunCommand.class, ParticleRenderCommand.class, SceneCommand.class},
        synopsisSubcommandLabel = "COMMAND",
        footer = {"", "Example:", "  lockstep particles run fountain --steps 600 -o fountain.pvd --every 10"})
public final class ParticlesCommand {}
