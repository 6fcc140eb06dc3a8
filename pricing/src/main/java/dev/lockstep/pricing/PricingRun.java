package dev.lockstep.pricing;

import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.estimate.Estimator;
import dev.lockstep.pricing.estimate.EstimatorSpec;
import dev.lockstep.pricing.estimate.SequentialSampling;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.TimeResolution;
import dev.lockstep.pricing.payoff.ContractTerms;
import dev.lockstep.pricing.payoff.Payoff;
import dev.lockstep.pricing.spi.FitResult;
import dev.lockstep.pricing.spi.FitTask;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.pricing.spi.SampleQueue;
import dev.lockstep.pricing.spi.SampleResult;
import dev.lockstep.pricing.spi.SampleTask;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Carries out one call of a {@link Pricer}. It sets up a batch of options at a time, which bounds the memory. It passes
 * the batch's samples to the backend in short slices, so that it can report progress and stop between them.
 */
final class PricingRun {
    /** The state of an option after it has been set up. */
    private sealed interface Setup {}

    private record Running(int index, SequentialSampling sampling) implements Setup {}

    private record Finished(int index, Valuation valuation) implements Setup {}

    private record Refused(int index, InvalidOptionException failure) implements Setup {}

    private record NeedsFit(int index, EstimatorSpec spec) implements Setup {}

    /** The tables for this many dates may take as much memory as one asset's part of a program. */
    private static final int DATES_PER_ASSET = 256;

    private final List<Option> options;
    private final Pricer.Listener listener;
    private final PricerOptions.Settings settings;
    private final PricingBackend backend;
    private final Profile profile;
    private final Monitor monitor;
    private int started;
    private double finishedCost;

    PricingRun(
            List<Option> options,
            Monitor monitor,
            Pricer.Listener listener,
            PricerOptions.Settings settings,
            PricingBackend backend) {
        this.options = options;
        this.listener = listener;
        this.settings = settings;
        this.backend = backend;
        this.profile = settings.execution.profile();
        this.monitor = monitor;
    }

    void price() {
        try {
            while (started < options.size() && !monitor.cancelled()) {
                priceBatch();
            }
        } catch (CancellationException e) {
            if (!monitor.cancelled()) {
                throw e;
            }
        }
    }

    private void priceBatch() {
        var running = new ArrayList<Running>();
        var unfitted = new ArrayList<NeedsFit>();
        admit(profile.get(Profile.Phase.KERNELS, this::startBatch), running, unfitted);
        if (!unfitted.isEmpty()) {
            admit(profile.get(Profile.Phase.KERNELS, () -> fit(unfitted)), running, unfitted);
            running.sort(Comparator.comparingInt(Running::index));
        }
        while (reportProgress(running) && !monitor.cancelled()) {
            runSlice(running);
        }
    }

    private void admit(List<Setup> setups, List<Running> running, List<NeedsFit> unfitted) {
        for (Setup start : setups) {
            switch (start) {
                case Running option -> running.add(option);
                case NeedsFit option -> unfitted.add(option);
                case Finished(int index, Valuation valuation) -> listener.priced(index, valuation);
                case Refused(int index, InvalidOptionException failure) -> listener.failed(index, failure);
            }
        }
    }

    private List<Setup> startBatch() {
        int first = started;
        int assets = backend.maxBatchAssets();
        int fits = backend.maxBatchFits();
        while (started < options.size() && assets > 0 && fits > 0) {
            Option option = options.get(started++);
            assets -= option.model() instanceof BlackScholes model
                    ? model.assets().size()
                    : 1;
            assets -= option.dates / DATES_PER_ASSET;
            fits -= Payoff.of(option.product()).exercisesEarly() ? 1 : 0;
        }
        var setups = new Setup[started - first];
        new Workers(settings.execution.threads()).forEach(setups.length, (_, i) -> setups[i] = start(first + i));
        return List.of(setups);
    }

    private Setup start(int index) {
        if (monitor.cancelled()) {
            throw new CancellationException();
        }
        Option option = options.get(index);
        var spec = new EstimatorSpec(
                option.product(),
                option.model(),
                terms(option),
                new TimeResolution(settings.stepsPerYear, settings.stoppingRule.refinement()),
                settings.greeks,
                settings.reduction);
        try {
            Dynamics dynamics = spec.dynamics();
            return spec.exercisesEarly() ? new NeedsFit(index, spec) : start(index, dynamics, spec.run(monitor));
        } catch (InvalidOptionException e) {
            return new Refused(index, e);
        }
    }

    static ContractTerms terms(Option option) {
        return new ContractTerms(
                option.type(),
                option.strike,
                option.maturity,
                option.dates,
                option.continuous,
                option.barrier,
                option.barrierType);
    }

    private List<Setup> fit(List<NeedsFit> unfitted) {
        Iterator<FitResult> fitted = backend.fit(
                        unfitted.stream().<FitTask>map(NeedsFit::spec).toList())
                .iterator();
        return unfitted.stream()
                .map(option -> start(option.index(), option.spec().dynamics(), (Estimator) fitted.next()))
                .toList();
    }

    private Setup start(int index, Dynamics dynamics, Estimator estimator) {
        return dynamics.isDeterministic()
                ? new Finished(index, new Valuation(estimator.deterministicEstimates(), 1, Optional.empty()))
                : new Running(index, new SequentialSampling(estimator, settings.stoppingRule));
    }

    /** Reports the progress of the whole call, and returns whether the batch has work left. */
    private boolean reportProgress(List<Running> running) {
        double done = finishedCost;
        double cost = finishedCost;
        for (Running option : running) {
            done += option.sampling().progress() * option.sampling().expectedCost();
            cost += option.sampling().expectedCost();
        }
        // Options that have not been started are assumed to cost as much as those that have.
        monitor.progress((cost > 0 ? done / cost : 1) * started / options.size());
        if (!running.isEmpty()) {
            backend.expectCost(cost * options.size() / started);
        }
        return !running.isEmpty();
    }

    private void runSlice(List<Running> running) {
        var queue = new SampleQueue(
                running.stream().map(option -> option.sampling().pending()).toList());
        List<SampleTask> tasks = queue.take(backend.sliceCost(), backend.sliceBlocks()).stream()
                .map(SampleQueue.Part::task)
                .toList();
        List<SampleResult> sums = backend.simulate(settings.seed, tasks);
        List<Running> simulated = running.subList(0, tasks.size());
        var unfinished = new ArrayList<Running>();
        for (int i = 0; i < tasks.size(); i++) {
            if (!add(simulated.get(i), (ExactSums) sums.get(i))) {
                unfinished.add(simulated.get(i));
            }
        }
        simulated.clear();
        simulated.addAll(unfinished);
    }

    /** Adds a slice's sums to an option, and returns whether the option is finished. */
    private boolean add(Running option, ExactSums sums) {
        SequentialSampling sampling = option.sampling();
        try {
            sampling.add(sums);
        } catch (InvalidOptionException e) {
            listener.failed(option.index(), e);
            return true;
        }
        if (sampling.done()) {
            finishedCost += sampling.expectedCost();
            SequentialSampling.Result result = sampling.result();
            listener.priced(option.index(), new Valuation(result.estimates(), sampling.paths(), result.warning()));
        }
        return sampling.done();
    }
}
