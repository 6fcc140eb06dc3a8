package dev.lockstep.cli.price;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.ProfileReport;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.Backends;
import dev.lockstep.cli.options.EncodingOption;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.pricing.Portfolio;
import dev.lockstep.pricing.PortfolioOptions;
import dev.lockstep.pricing.PricedPortfolio;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prices a portfolio, or one option given by flags. */
@Command(
        name = "price",
        description = "Price options by Monte Carlo, from a CSV file or from flags.",
        modelTransformer = ColumnFlags.class,
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  ${ROOT-COMMAND-NAME} price portfolio.csv --tolerance 0.001 --greeks -o priced.csv",
            "  ${ROOT-COMMAND-NAME} price --product european --type call --spot 100 --strike 100 \\",
            "      --rate 0.05 --volatility 0.2 --maturity 1"
        })
public final class PriceCommand implements Callable<Integer> {
    private final Console console;
    private final Profile profile = new Profile();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(
            arity = "0..1",
            paramLabel = "PORTFOLIO",
            description = "A CSV file with an option in each row, or - for stdin.")
    private @Nullable Path input;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.csv",
            description = "Also save the rows with their results; - prints that CSV in place of the table.")
    private @Nullable Path output;

    @Mixin
    private EncodingOption encoding = new EncodingOption();

    @Mixin
    private MethodOptions method = new MethodOptions();

    @Mixin
    private RunOptions options = new RunOptions();

    PriceCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        options.recordStartup(profile);
        PricerOptions settings = method.toPricerOptions(options).withProfile(profile);
        var destination = new PriceOutput(console, output, options.json());
        long start = System.nanoTime();
        Portfolio portfolio = read();
        profile.add(Phase.READ, since(start));
        PricedPortfolio results;
        // The results are saved while the progress display is open, so that a first Ctrl-C cannot cut the saving short.
        try (var progress = console.progress("pricing");
                var pricer = Backends.of(spec).pricer(settings)) {
            start = System.nanoTime();
            results = portfolio.price(pricer, progress);
            double seconds = since(start).toNanos() / 1e9;
            BigInteger seed = options.reportedSeed();
            var run = new PriceOutput.RunFacts(seed, seconds, pricer.device(), pricer.reason(), input != null);
            progress.hide();
            start = System.nanoTime();
            destination.deliver(seed.signum() < 0 ? results : results.withUnsignedSeed(), run);
            profile.add(Phase.WRITE, since(start));
        }
        if (options.profile()) {
            ProfileReport.print(profile, console);
        }
        return conclude(results);
    }

    private Portfolio read() throws IOException {
        PortfolioOptions flags = ColumnFlags.toPortfolioOptions(
                        spec.commandLine().getParseResult())
                .withDiagnostics(console::warn);
        Path file = input;
        if (file == null) {
            if (flags.defaults().isEmpty()) {
                throw new UsageException(
                        "give a portfolio file, or one option by flags such as --product (see 'lockstep price --help')");
            }
            return Portfolio.ofDefaults(flags);
        }
        return encoding.read(charset -> file.toString().equals("-")
                ? Portfolio.read(console.in(), "stdin", flags.withEncoding(charset))
                : Portfolio.read(file, flags.withEncoding(charset)));
    }

    private int conclude(PricedPortfolio results) {
        int rows = results.rows().size();
        if (results.failedCount() > 0 && rows > 1) {
            console.warn(results.failedCount() + " of " + rows + " rows could not be priced");
        }
        if (results.interruptedCount() > 0) {
            console.warn("stopped with " + results.pricedCount() + " of " + rows + " rows priced");
        }
        if (console.interruption().cancelled()) {
            return ExitCode.INTERRUPTED;
        }
        return results.failedCount() > 0 ? ExitCode.BAD_INPUT : ExitCode.DONE;
    }

    private static Duration since(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }
}
