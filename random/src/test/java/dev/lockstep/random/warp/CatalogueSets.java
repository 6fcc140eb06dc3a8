package dev.lockstep.random.warp;

import dev.lockstep.random.source.Algorithm;
import dev.lockstep.random.source.Catalogue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** The catalogue's parameter sets, as arguments for tests. */
public final class CatalogueSets {
    public static final String SETS = "dev.lockstep.random.warp.CatalogueSets#sets";

    private CatalogueSets() {}

    public static Stream<Named<WarpParameters>> sets() {
        return Catalogue.entries().stream()
                .flatMap(entry -> entry.algorithm() instanceof Algorithm.Warp warp
                        ? Stream.of(Named.of(warp.name(), warp.set()))
                        : Stream.empty());
    }
}
