package dev.lockstep.spark.cli;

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
import dev.lockstep.spark.census.SparkCensusBackend;
import dev.lockstep.spark.pricing.SparkPricingBackend;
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

/** {@code lockstep spark}. */
@Command(
        name = "lockstep spark",
        description = "Run a census or price a book on Spark, with exactly one machine's answer.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {SparkRoot.Life.class, PriceCommand.class},
        footer = {
            "",
            "Examples:",
            "  lockstep spark life census --soups 1e6 --root k_mine -o mine.census",
            "  lockstep spark --master spark://head:7077 price portfolio.csv --paths 1e10"
        })
final class SparkRoot extends Root {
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
    private Map<String, String> settings = new LinkedHashMap<>();

    SparkRoot(Console console) {
        this.console = console;
    }

    @Override
    public SoupSearch soupSearch(Rule rule, String symmetry, SoupSearchOptions options) {
        return SparkCensusBackend.search(driver(), rule, symmetry, options);
    }

    @Override
    public Pricer pricer(PricerOptions options) {
        return SparkPricingBackend.pricer(driver(), options);
    }

    private Driver driver() {
        ParseResult job = spec.commandLine().getParseResult();
        while (job.hasSubcommand()) {
            job = job.subcommand();
        }
        Optional<Integer> threads =
                Optional.ofNullable(job.matchedOption("--threads")).map(option -> option.getValue());
        var request = new Request(
                Optional.ofNullable(master), settings, threads, job.matchedOptionValue("--device", Device.AUTO));
        return new Driver(request, console, debug());
    }
}
