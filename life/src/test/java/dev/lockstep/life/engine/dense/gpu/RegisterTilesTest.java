package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Needs;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Compares register tiles of several shapes with the reference, on boards that end anywhere in a tile. */
@Tag("gpu")
class RegisterTilesTest {
    static final List<RegisterTiling> TILINGS =
            List.of(new RegisterTiling(2, 1, 4, 8), new RegisterTiling(3, 2, 4, 20), new RegisterTiling(4, 3, 8, 32));

    @ParameterizedTest
    @FieldSource("TILINGS")
    void equalsTheReferenceOnBoardsOfAnySize(RegisterTiling tiling) {
        int across = tiling.ownColumns();
        int down = tiling.ownRows();
        int[][] sizes = {
            {32, 32}, {tiling.halo(), 40}, {across, down}, {across + 1, down + 1}, {2 * across - 1, 2 * down + 3}
        };
        for (int[] size : sizes) {
            for (String grid : List.of("T", "P")) {
                compare("B1357/S02468:" + grid + size[0] + "," + size[1], tiling);
            }
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @FieldSource("TILINGS")
    void equalsTheReferenceWithSeveralPhasesOrPlanes(RegisterTiling tiling) {
        for (String rule : List.of("B3/S23:T150,230", "B013/S2:T70,145", "B013/S2:P70,45", "345/2/4:P170,45")) {
            compare(rule, tiling);
        }
    }

    private static void compare(String rule, RegisterTiling tiling) {
        var forced = new ForcedShapes(Optional.empty(), Optional.empty(), Optional.of(tiling));
        Job job = Jobs.filled(rule, rule.hashCode());
        FastStepperContract.compare(job, rule, start -> open(start, forced), 1, 2 * tiling.halo() + 3, 2);
    }

    private static Stepper open(Job job, ForcedShapes forced) {
        return new DenseGpuStepper(Needs.gpu(), job, forced);
    }
}
