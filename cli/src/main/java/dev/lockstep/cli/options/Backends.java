package dev.lockstep.cli.options;

import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import picocli.CommandLine.Model.CommandSpec;

/** Where a census or a pricing runs. The root of a command line is one, so the same commands serve under any root. */
public interface Backends {
    SoupSearch soupSearch(Rule rule, String symmetry, SoupSearchOptions options);

    Pricer pricer(PricerOptions options);

    static Backends of(CommandSpec command) {
        return (Backends) command.root().userObject();
    }
}
