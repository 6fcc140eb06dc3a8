package dev.lockstep.submit;

import dev.lockstep.cli.Root;
import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.life.CensusCommand;
import dev.lockstep.cli.price.PriceCommand;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.spark.LockstepSpark;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The root of {@code lockstep spark}. Its subcommands are the usual ones, and it gives them backends that run on Spark. */
@Command(
        name = "lockstep spark",
        description = "Run a census or price a portfolio on Spark, with exactly one machine's answer.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {SparkRoot.Life.class, PriceCommand.class},
        footer = {
            "",
            "Examples:",
            "  lockstep spark life census --soups 1e6 --root k_mine -o mine.census",
            "  lockstep spark --master spark://head:7077 price portfolio.csv --paths 1e10"
        })
final class SparkRoot extends Root {
    /** The {@code life} group, of whose commands only the census runs on Spark. */
    @Command(
            name = "life",
            description = "Take a census of soups.",
            synopsisSubcommandLabel = "COMMAND",
            subcommands = CensusCommand.class,
            footer = {"", "Example:", "  lockstep spark life census --soups 1e6"})
    static final class Life {}

    private final Console console;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--master",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "Spark's master. The default is that of spark-submit, or else local[*].")
    private @Nullable String master;

    @Option(
            names = "--conf",
            paramLabel = "KEY=VALUE",
            scope = ScopeType.INHERIT,
            description = "A setting of Spark's. May be repeated.")
    private Map<String, String> properties = new LinkedHashMap<>();

    SparkRoot(Console console) {
        this.console = console;
    }

    @Override
    public SoupSearch soupSearch(Rule rule, String symmetry, SoupSearchOptions options) {
        return LockstepSpark.soupSearch(connection(), rule, symmetry, options);
    }

    @Override
    public Pricer pricer(PricerOptions options) {
        return LockstepSpark.pricer(connection(), options);
    }

    /** Prepares a connection from this command's flags, and from the subcommand's {@code --threads} and {@code --device}. */
    private DriverConnection connection() {
        ParseResult command = spec.commandLine().getParseResult();
        while (command.hasSubcommand()) {
            command = command.subcommand();
        }
        Optional<Integer> threads =
                Optional.ofNullable(command.matchedOption("--threads")).map(option -> option.getValue());
        var settings = new SparkSettings(
                Optional.ofNullable(master), properties, threads, command.matchedOptionValue("--device", Device.AUTO));
        return new DriverConnection(settings, console, debug());
    }
}
