package dev.lockstep.cli.options;

import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Decides where a census or a pricing runs. Each top-level command implements it, so Spark can reuse the subcommands.
 */
public interface Backends {
    SoupSearch soupSearch(Rule rule, String symmetry, SoupSearchOptions options);

    Pricer pricer(PricerOptions options);

    static Backends of(CommandSpec command) {
        return (Backends) command.root().userObject();
    }
}
