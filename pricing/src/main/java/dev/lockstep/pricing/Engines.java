package dev.lockstep.pricing;

import dev.lockstep.pricing.engine.Engine;
import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.engine.cpu.CpuEngine;
import dev.lockstep.pricing.engine.gpu.GpuEngine;
import dev.lockstep.pricing.engine.reference.ReferenceEngine;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A pricer's engines, and the choice between them. As all give the same bits, a job may move to the GPU at any time. */
final class Engines implements AutoCloseable {
    /** What one thread does in about the time that it takes to start CUDA and compile a kernel. */
    private static final double THREAD_COST_OF_STARTING = 1e10;

    final CpuEngine cpu;

    private final PricerOptions.Settings settings;
    private final Profile profile;
    private final Optional<Engine> reference;
    private Engine engine;
    private Device device = Device.CPU;
    private String reason = "it was asked for";
    private boolean undecided;

    Engines(PricerOptions.Settings settings, Profile profile) {
        this.settings = settings;
        this.profile = profile;
        this.cpu = new CpuEngine(settings.threads);
        this.engine = cpu;
        this.reference = settings.verify ? Optional.of(new ReferenceEngine(settings.threads)) : Optional.empty();
        if (settings.device instanceof Device.Gpu gpu) {
            open(gpu);
        } else if (settings.device instanceof Device.Auto) {
            undecided = true;
            reason = "the job is too small to repay starting a GPU";
        }
    }

    private void open(Device.Gpu gpu) {
        engine = profile.get(Profile.Phase.STARTUP, () -> new GpuEngine(gpu, profile));
        device = gpu;
    }

    /** Hears what the whole job is likely to cost. */
    void expect(double cost) {
        if (undecided && cost > THREAD_COST_OF_STARTING * settings.threads) {
            undecided = false;
            try {
                open(new Device.Gpu(0));
                reason = "the job is large enough to repay starting it";
            } catch (UnavailableException e) {
                reason = Objects.toString(e.getMessage());
            }
        }
    }

    /** The engine whose speed decides how much is run at once. */
    Engine pace() {
        return reference.orElse(engine);
    }

    List<Sums> run(List<Job> jobs) {
        List<Sums> sums = profile.get(Profile.Phase.KERNELS, () -> engine.run(settings.seed, jobs));
        reference.ifPresent(plain ->
                compare(jobs, sums, profile.get(Profile.Phase.VERIFY, () -> plain.run(settings.seed, jobs))));
        return sums;
    }

    private void compare(List<Job> jobs, List<Sums> found, List<Sums> expected) {
        for (int i = 0; i < jobs.size(); i++) {
            if (!found.get(i).equals(expected.get(i))) {
                throw new MismatchException("the " + device + " and the reference differ over an option's samples "
                        + jobs.get(i).first() + " to " + (jobs.get(i).end() - 1) + ": their mean payoffs are "
                        + found.get(i).mean(1) + " and " + expected.get(i).mean(1));
            }
        }
    }

    Device device() {
        return device;
    }

    String reason() {
        return reason;
    }

    @Override
    public void close() {
        engine.close();
    }
}
