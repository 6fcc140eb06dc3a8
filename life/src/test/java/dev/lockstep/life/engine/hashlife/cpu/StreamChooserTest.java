package dev.lockstep.life.engine.hashlife.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.SoupFiller;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Tells the chooser that all the work went into one node, and checks what it chooses. */
class StreamChooserTest {
    private static final Velocity AXIS = Velocity.SOUTH_WEST;
    private static final BigInteger LONG_STEP = BigInteger.valueOf(4096);
    private static final int WORK = 10_000;

    private final NodeStore store = NodeStore.of(8 << 20, LeafTable.LEVEL, 1, new Workers(1));
    private final SplittableRandom random = new SplittableRandom(3);
    private final Fleet oneWay = new Fleet().stream(AXIS, -500, 500, 0, random);
    private final WorkLog log = new WorkLog();

    private StreamChooser chooser(String rule) {
        Job job = oneWay.job(rule, 1);
        return new StreamChooser(store, job.transition(), new WindowKernels(job.transition()), List.of(log));
    }

    private List<Velocity> choiceAfterWorkOn(Fleet fleet, StreamChooser chooser, long solved) {
        RootNode root =
                new TreeTransfer(store, new LookupBatch(store)).load(SoupFiller.firstCells(fleet.job("B3/S23", 1)));
        int[] nodes = new int[WORK];
        Arrays.fill(nodes, root.node());
        log.addComputed(nodes, WORK, root.level());
        chooser.review(solved);
        return chooser.axes(LONG_STEP);
    }

    private Fleet bothWays() {
        return new Fleet().stream(AXIS, -500, 500, 0, random).stream(AXIS.opposite(), -500, 500, 20, random);
    }

    @Test
    void onlyOpposedStreamsAreSeparatedAndOnlyInLongSteps() {
        StreamChooser chooser = chooser("B3/S23");
        assertThat(choiceAfterWorkOn(oneWay, chooser, 1000)).isEmpty();
        assertThat(choiceAfterWorkOn(new Fleet().soup(0, 0, 300, random), chooser, 2000))
                .isEmpty();
        assertThat(choiceAfterWorkOn(bothWays(), chooser, 3000)).containsExactly(AXIS);
        assertThat(chooser.axes(BigInteger.valueOf(64))).isEmpty();
    }

    @Test
    void separatingGoesOnWhileItSucceeds() {
        StreamChooser chooser = chooser("B3/S23");
        choiceAfterWorkOn(bothWays(), chooser, 1000);
        for (int review = 2; review < 6; review++) {
            for (int pair = 0; pair < WORK / 10; pair++) {
                log.addSeparated();
            }
            assertThat(choiceAfterWorkOn(oneWay, chooser, 1000L * review)).containsExactly(AXIS);
        }
    }

    @Test
    void separatingThatFailsIsGivenUpAndTriedAgainMuchLater() {
        StreamChooser chooser = chooser("B3/S23");
        Fleet fleet = bothWays();
        assertThat(choiceAfterWorkOn(fleet, chooser, 1000)).containsExactly(AXIS);
        assertThat(choiceAfterWorkOn(fleet, chooser, 2000)).containsExactly(AXIS);
        assertThat(choiceAfterWorkOn(fleet, chooser, 3000)).isEmpty();
        assertThat(choiceAfterWorkOn(fleet, chooser, 6000)).isEmpty();
        assertThat(choiceAfterWorkOn(fleet, chooser, 12_000)).containsExactly(AXIS);
    }

    @Test
    void aRuleWithTwoPhasesIsNeverSeparated() {
        StreamChooser chooser = chooser("B013/S2");
        chooser.fix(Velocity.AXES);
        assertThat(chooser.axes(LONG_STEP)).isEmpty();
    }
}
