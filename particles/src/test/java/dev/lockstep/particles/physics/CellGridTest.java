package dev.lockstep.particles.physics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.PeriodicBox;
import dev.lockstep.particles.Plans;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Vec3;
import java.util.HashSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Checks that neighbouring cells never share a bucket. */
class CellGridTest {
    @Test
    void theCellsRoundACornerHaveDifferentBucketsInAPeriodicBoxOfAnySize() {
        var random = new SplittableRandom(1);
        for (int side = 4; side < 4200; side++) {
            Vec3 far = side % 2 == 0 ? Vec3.of(side, side, side) : Vec3.of(random.nextInt(4, 3000), side, side - 1);
            Scene scene = Scene.builder()
                    .periodic(new PeriodicBox(Vec3.ZERO, far))
                    .collisions(new Collisions(0.5f, 1))
                    .build();
            CellGrid grid = Plans.of(scene, 100).grid().orElseThrow();
            for (int corner : new int[] {0, 1, -1}) {
                var buckets = new HashSet<Integer>();
                for (int i = 0; i < 27; i++) {
                    buckets.add(grid.bucket(
                            near(grid.x(), corner, i % 3),
                            near(grid.y(), corner, i / 3 % 3),
                            near(grid.z(), corner, i / 9)));
                }
                assertThat(buckets).as("%s", far).hasSize(27);
            }
        }
    }

    private static int near(CellGrid.Axis axis, int corner, int index) {
        return Math.floorMod(corner + index - 1, axis.cells());
    }
}
