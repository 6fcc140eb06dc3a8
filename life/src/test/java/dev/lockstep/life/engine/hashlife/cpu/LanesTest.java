package dev.lockstep.life.engine.hashlife.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares sets of lanes with plain lists of numbers, and checks the facts about lanes on which exactness rests. */
class LanesTest {
    private final NodeStore store = NodeStore.of(1 << 28, LeafTable.LEVEL, 1, new Workers(1));
    private final LookupBatch batch = new LookupBatch(store);
    private final Lanes lanes = new Lanes(store.leaves());

    private int stored() {
        int[] number = new int[1];
        lanes.moveTo(batch.rows, 0);
        store.leaves().intern(batch, 1, number);
        return number[0];
    }

    /** Makes a random set by way of another, which is added with an offset. */
    private int randomSet(int ranges, List<Integer> members, SplittableRandom random) {
        int offset = random.nextInt(-50, 50);
        for (int i = 0; i < ranges; i++) {
            int first = random.nextInt(-1000, 1000);
            int last = first + random.nextInt(8);
            lanes.add(first, last);
            for (int lane = first; lane <= last; lane++) {
                members.add(lane + offset);
            }
        }
        lanes.addAll(stored(), offset);
        return stored();
    }

    @Test
    void setsThatComeCloseAreNeverApartAndSmallSetsAreExact() {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 1000; trial++) {
            int ranges = random.nextInt(30);
            int distance = random.nextInt(6);
            var some = new ArrayList<Integer>();
            var others = new ArrayList<Integer>();
            int one = randomSet(ranges, some, random);
            int other = randomSet(random.nextInt(6), others, random);
            boolean apart = some.stream().allMatch(a -> others.stream().allMatch(b -> Math.abs(a - b) > distance));
            if (!apart || ranges <= 15) {
                assertThat(lanes.areApart(one, other, distance)).isEqualTo(apart);
                assertThat(lanes.areApart(other, one, distance)).isEqualTo(apart);
            }
        }
    }

    @Test
    void whatIncludesAnythingButAStreamIsApartFromNothing() {
        lanes.setNotAStream();
        lanes.addAll(stored(), 7);
        lanes.add(1, 2);
        int set = stored();
        assertThat(lanes.areApart(set, 0, 0)).isFalse();
        assertThat(lanes.areApart(0, set, 0)).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void aVelocityKeepsItsLaneAndKnowsHowManyANeighbourhoodSpans(Velocity velocity) {
        assertThat(velocity.lane(5 + velocity.dx, 9 + velocity.dy)).isEqualTo(velocity.lane(5, 9));
        assertThat(velocity.opposite().lane(5, 9)).isEqualTo(velocity.lane(5, 9));
        int lowest = 0;
        int highest = 0;
        for (int i = 0; i < 9; i++) {
            lowest = Math.min(lowest, velocity.lane(i % 3, i / 3));
            highest = Math.max(highest, velocity.lane(i % 3, i / 3));
        }
        assertThat(velocity.neighbourhoodLanes()).isEqualTo(highest - lowest);
    }
}
