package dev.lockstep.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.cli.Root;
import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.price.PriceCommand;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import picocli.CommandLine.Command;

/** The exit code and the output of a command that was run in this process. */
record Invocation(int code, String out, String err) {
    /** Runs the commands without Spark. The main tool's own root needs modules that are not on this class path. */
    @Command(
            name = "lockstep",
            subcommands = {SparkRoot.Life.class, PriceCommand.class})
    static final class Local extends Root {
        @Override
        public SoupSearch soupSearch(Rule rule, String symmetry, SoupSearchOptions options) {
            return SoupSearch.of(rule, symmetry, options);
        }

        @Override
        public Pricer pricer(PricerOptions options) {
            return Pricer.of(options);
        }
    }

    static Invocation local(List<String> args) {
        return of(Local.class, args);
    }

    static Invocation onSpark(List<String> args) {
        return of(SparkRoot.class, args);
    }

    private static Invocation of(Class<?> root, List<String> args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var console = new Console(InputStream.nullInputStream(), out, err, false);
        int code = dev.lockstep.cli.Main.run(root, console, args.toArray(String[]::new));
        return new Invocation(code, out.toString(UTF_8), err.toString(UTF_8));
    }
}
