package dev.lockstep.bench.diagnostics;

import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Nvrtc;
import java.util.ArrayList;
import java.util.List;

/** Runs a fixed set of Life jobs on each device, and compares each with the reference engine. */
public final class SelfTest {
    /** One for each family of rules, and each kind of edge, at sizes that are no multiple of anything. */
    private static final List<String> RULES = List.of(
            "B3/S23:T1021,515",
            "B36/S23:P601,333",
            "B2-a/S12:K300*,211",
            "B03/S23:C257,129",
            "345/2/4:S191",
            "B2/S34H:T263+7,127");

    private static final int GENERATIONS = 43;

    private SelfTest() {}

    /** Returns one finding for the CPU, and one for each GPU that can be used. */
    public static List<Finding> run() {
        var findings = new ArrayList<Finding>();
        UniverseOptions options = UniverseOptions.DEFAULT.withVerification(true);
        // Only a job that is planned to be long gets the SIMD kernels.
        findings.add(test("cpu_test", options.withDevice(Device.CPU).withPlannedGenerations(Long.MAX_VALUE)));
        for (int index = 0; index < usableGpus(); index++) {
            findings.add(test("gpu" + index + "_test", options.withDevice(new Device.Gpu(index))));
        }
        return findings;
    }

    /** The checkup has already said what is missing. */
    private static int usableGpus() {
        try {
            Nvrtc.get();
            return Gpu.count();
        } catch (UnavailableException e) {
            return 0;
        }
    }

    private static Finding test(String subject, UniverseOptions options) {
        for (String text : RULES) {
            Rule rule = Rule.parse(text);
            var grid = rule.grid().orElseThrow();
            var soup = new Soup(grid.width().intValue(), grid.height().intValue(), Soup.DEFAULT_DENSITY, 1);
            try (var universe = Universe.of(soup, rule, options)) {
                universe.advance(GENERATIONS);
            } catch (MismatchException e) {
                return Finding.problem(
                        subject, "in " + rule + ", " + e.getMessage(), "do not trust this device, and report this");
            }
        }
        return Finding.ok(subject, RULES.size() + " jobs agree with the reference engine");
    }
}
