package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Ceilings;
import dev.lockstep.bench.measure.Section;
import java.util.List;

/** The sections of {@code lockstep bench life}. */
public final class LifeBenchmark {
    private LifeBenchmark() {}

    public static List<Section> sections() {
        return List.of(
                Ceilings.HOST,
                new Section("cpu", "Life on the CPU", _ -> List.of(Ladder.onCpu())),
                Ceilings.CARD,
                new Section("ladder", "What each technique buys on the GPU", Ladder::onGpu),
                new Section("blocks", "Threads in a block", Ladder::blockSizes));
    }
}
