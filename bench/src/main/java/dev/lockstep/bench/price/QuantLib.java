package dev.lockstep.bench.price;

import dev.lockstep.bench.measure.TimedProcess;
import dev.lockstep.pricing.Estimate;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.host.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Runs QuantLib, the baseline on the CPU, through its Python package. */
final class QuantLib {
    static final String ABSENT = "no baseline: install QuantLib for Python (quantlib-python on Debian)";

    /** A price, and the time that QuantLib's engine took for it, without starting Python. */
    record Run(double seconds, Estimate price) {}

    private QuantLib() {}

    /** Prices the option of {@link AsianRates}, if the Python on the PATH or the system's Python has QuantLib. */
    static Optional<Run> price(int paths) {
        var pythons = new ArrayList<>(Programs.find("python3").stream().toList());
        pythons.add(Path.of("/usr/bin/python3"));
        return pythons.stream().filter(QuantLib::isIn).findFirst().map(python -> price(python, paths));
    }

    private static boolean isIn(Path python) {
        String probe = "import importlib.util; print(importlib.util.find_spec('QuantLib') is not None)";
        return Files.isExecutable(python)
                && TimedProcess.run(List.of(python.toString(), "-c", probe))
                        .output()
                        .strip()
                        .equals("True");
    }

    private static Run price(Path python, int paths) {
        var command = new ArrayList<>(
                List.of(python.toString(), "-c", KernelSource.read(QuantLib.class.getResourceAsStream("quantlib.py"))));
        List.of(AsianRates.SPOT, AsianRates.RATE, AsianRates.VOLATILITY, AsianRates.DATES, paths)
                .forEach(number -> command.add(number.toString()));
        String last =
                TimedProcess.run(command).output().strip().lines().toList().getLast();
        double[] numbers = Arrays.stream(last.split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Run(numbers[0], new Estimate(numbers[1], numbers[2]));
    }
}
