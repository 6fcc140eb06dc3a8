package dev.lockstep.cli.doctor;

import dev.lockstep.bench.diagnostics.Finding;
import dev.lockstep.bench.diagnostics.MachineCheck;
import dev.lockstep.bench.diagnostics.SelfTest;
import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.Remedies;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.NvrtcFetcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reports on the machine. Lockstep runs without any of the optional parts, so their absence is not a failure. */
@Command(
        name = "doctor",
        description = "Show what this machine has, and how to get what it lacks.",
        footer = {"", "Examples:", "  lockstep doctor", "  lockstep doctor --fetch-nvrtc --self-test"})
public final class DoctorCommand implements Callable<Integer> {

    private final Console console;

    @Option(
            names = "--fetch-nvrtc",
            description = "First install NVRTC, the CUDA compiler, in the cache folder through conda, pip or Maven.")
    private boolean fetchNvrtc;

    @Option(names = "--self-test", description = "Also run a fixed set of jobs on each device, and verify them.")
    private boolean selfTest;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    DoctorCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (fetchNvrtc) {
            try (var progress = console.progress("fetching")) {
                console.warn("NVRTC is installed at " + NvrtcFetcher.fetch(console::warn, progress));
            } catch (UnavailableException e) {
                if (console.interruption().cancelled()) {
                    return ExitCode.INTERRUPTED;
                }
                throw e;
            }
        }
        var findings = new ArrayList<>(new MachineCheck(Remedies::asFlag).run());
        List<Finding> tests = selfTest ? SelfTest.run() : List.of();
        findings.addAll(tests);
        print(findings);
        return tests.stream().allMatch(Finding::isOk) ? ExitCode.DONE : ExitCode.DIFFERENCE;
    }

    private void print(List<Finding> findings) {
        if (json) {
            var all = new Json();
            findings.forEach(finding -> all.put(finding.subject(), finding.toMap()));
            console.println(all);
        } else {
            findings.forEach(finding -> console.println(finding.describe()));
        }
    }
}
