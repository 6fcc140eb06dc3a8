package dev.lockstep.cli.particles;

import dev.lockstep.particles.Layout;
import picocli.CommandLine.Option;

/** The {@code --layout} option. Add it with {@code @Mixin}. */
final class LayoutOption {
    @Option(
            names = "--layout",
            paramLabel = "LAYOUT",
            description = "How particles lie in memory: soa (the default), aos or float4.")
    private Layout layout = Layout.SOA;

    Layout layout() {
        return layout;
    }
}
