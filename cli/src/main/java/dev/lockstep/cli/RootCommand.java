package dev.lockstep.cli;

import dev.lockstep.cli.bench.BenchCommand;
import dev.lockstep.cli.completion.CompletionCommand;
import dev.lockstep.cli.doctor.DoctorCommand;
import dev.lockstep.cli.life.LifeCommand;
import dev.lockstep.cli.options.CommandGroup;
import dev.lockstep.cli.particles.ParticlesCommand;
import dev.lockstep.cli.price.PriceCommand;
import dev.lockstep.cli.rng.RngCommand;
import dev.lockstep.cli.view.ViewCommand;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import java.util.List;
import picocli.CommandLine.Command;

/** The top-level {@code lockstep} command, whose jobs run on this machine. */
@Command(
        name = "lockstep",
        description = "Simulations on the GPU or the CPU, with the same bits on both.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "",
            "Exit codes: 0 done, 2 bad usage or input, 3 device or memory not available,",
            "4 --verify found a difference, 130 interrupted, 1 a bug in Lockstep.",
            "",
            "Example:",
            "  lockstep life run --random 4096x4096 -g 10000"
        })
final class RootCommand extends Root implements CommandGroup {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            ViewCommand.class,
            LifeCommand.class,
            ParticlesCommand.class,
            RngCommand.class,
            PriceCommand.class,
            SparkCommand.class,
            BenchCommand.class,
            DoctorCommand.class,
            CompletionCommand.class);

    @Override
    public List<Class<?>> subcommands() {
        return SUBCOMMANDS;
    }

    @Override
    public SoupSearch soupSearch(Rule rule, String symmetry, SoupSearchOptions options) {
        return SoupSearch.of(rule, symmetry, options);
    }

    @Override
    public Pricer pricer(PricerOptions options) {
        return Pricer.of(options);
    }
}
