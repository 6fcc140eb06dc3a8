package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.cli.bench.BenchCommand;
import dev.lockstep.cli.doctor.DoctorCommand;
import dev.lockstep.cli.life.LifeCommand;
import dev.lockstep.cli.particles.ParticlesCommand;
import dev.lockstep.cli.price.PriceCommand;
import dev.lockstep.cli.rng.RngCommand;
import dev.lockstep.cli.view.ViewCommand;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code lockstep} itself. Every command below it inherits {@code --help} and {@code --debug}. */
@Command(
        name = "lockstep",
        description = "Simulations on the GPU or the CPU, with the same bits on both.",
        versionProvider = RootCommand.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            ViewCommand.class,
            LifeCommand.class,
            ParticlesCommand.class,
            RngCommand.class,
            PriceCommand.class,
            BenchCommand.class,
            DoctorCommand.class
        },
        footer = {
            "",
            "Exit codes: 0 done, 2 bad usage or input, 3 device or memory not available,",
            "4 --verify found a difference, 130 interrupted, 1 a bug in Lockstep.",
            "",
            "Example:",
            "  lockstep life run --random 4096x4096 -g 10000"
        })
final class RootCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    /** Only declared here. {@link Main} looks for it itself, so that it also works when parsing fails. */
    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show the stack trace of an error.")
    boolean debug;

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (InputStream text = Objects.requireNonNull(RootCommand.class.getResourceAsStream("version.txt"))) {
                return new String[] {"lockstep " + new String(text.readAllBytes(), UTF_8).strip()};
            }
        }
    }
}
