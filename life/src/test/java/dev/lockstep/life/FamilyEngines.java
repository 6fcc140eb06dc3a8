package dev.lockstep.life;

import dev.lockstep.life.engine.sparse.gpu.SparseGpuStepper;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Device;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** Makes soups under any built-in rule, and runs them on each engine that must take that rule. */
final class FamilyEngines {
    private FamilyEngines() {}

    /** The reference engine and the fast ones. HashLife need run only the rules of the 3×3 square. */
    static List<Engine> of(Rule rule) {
        Transition transition = rule.spec().transition();
        var engines = new ArrayList<>(List.of(Engine.REFERENCE, Engine.SPARSE));
        if (rule.grid().isPresent()) {
            engines.add(Engine.DENSE);
        } else if (rule.spec().topology().isPlane() && transition.range() == 1) {
            engines.add(Engine.HASHLIFE);
        }
        return engines;
    }

    /** The same for a device. A GPU has small tiles only for grids without a twist or a shift. */
    static List<Engine> of(Rule rule, Device device) {
        var engines = new ArrayList<>(of(rule));
        if (!device.equals(Device.CPU)
                && !SparseGpuStepper.supports(rule.spec().topology())
                && !(rule.spec().transition() instanceof RangeCount)) {
            engines.remove(Engine.SPARSE);
        }
        return engines;
    }

    static Pattern run(Pattern start, Engine engine, Device device, int generations) {
        try (var universe =
                Universe.of(start, UniverseOptions.DEFAULT.withEngine(engine).withDevice(device))) {
            universe.advance(generations);
            return universe.snapshot();
        }
    }

    /** A square that is centred on the origin, and whose states are drawn row by row. */
    static Pattern soup(String rule, int side, int generation, IntSupplier states) throws IOException {
        var text = new StringBuilder("#CXRLE Pos=%d,%1$d Gen=%d\nx = %d, y = %3$d, rule = %s\n"
                .formatted(-(side / 2), generation, side, rule));
        for (int cell = 0; cell < side * side; cell++) {
            int state = states.getAsInt();
            text.append(cell > 0 && cell % side == 0 ? "$\n" : "")
                    .append(state > 24 ? String.valueOf((char) ('p' + (state - 25) / 24)) : "")
                    .append(state == 0 ? '.' : (char) ('A' + (state - 1) % 24));
        }
        return Pattern.parse(text + "!");
    }
}
