package dev.lockstep.pricing;

import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.estimate.Estimator;
import dev.lockstep.pricing.estimate.Regression;
import dev.lockstep.pricing.estimate.Sampling;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.payoff.Payoff;
import dev.lockstep.pricing.payoff.Terms;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleFunction;

/** One call's options on their way through the engines: a batch of options at a time, in slices that are soon done. */
final class Book {
    /** Bounds the memory of a long book. An option counts once for each asset, since its program is that much longer. */
    private static final int BATCH_ASSETS = 2048;

    /** Regressions are slow and their tables large, so a batch has only so many for each thread. */
    private static final int BATCH_FITS = 4;

    private sealed interface Start {}

    private record Open(int index, Sampling sampling, Optional<String> warning) implements Start {}

    private record Known(int index, Valuation valuation) implements Start {}

    private record Refused(int index, InvalidOptionException failure) implements Start {}

    private record Cancelled() implements Start {}

    private final List<Option> options;
    private final Pricer.Listener listener;
    private final PricerOptions.Settings settings;
    private final Engines engines;
    private final Profile profile;
    private final Monitor monitor;
    private int started;
    private double finishedCost;

    Book(
            List<Option> options,
            Pricer.Listener listener,
            PricerOptions.Settings settings,
            Engines engines,
            Profile profile) {
        this.options = options;
        this.listener = listener;
        this.settings = settings;
        this.engines = engines;
        this.profile = profile;
        this.monitor = settings.monitor;
    }

    void price() {
        while (started < options.size() && !monitor.cancelled()) {
            var open = new ArrayList<Open>();
            for (Start start : profile.get(Profile.Phase.KERNELS, this::startBatch)) {
                switch (start) {
                    case Open option -> open.add(option);
                    case Known(int index, Valuation valuation) -> listener.priced(index, valuation);
                    case Refused(int index, InvalidOptionException failure) -> listener.failed(index, failure);
                    case Cancelled _ -> {}
                }
            }
            while (look(open) && !monitor.cancelled()) {
                runSlice(open);
            }
        }
    }

    private List<Start> startBatch() {
        long fitsInHeap = Runtime.getRuntime().maxMemory() / 2 / Regression.MAX_BYTES;
        int threads = Math.clamp(fitsInHeap, 1, settings.threads);
        int first = started;
        int assets = 0;
        int fits = 0;
        while (started < options.size() && assets < BATCH_ASSETS && fits < BATCH_FITS * threads) {
            Option option = options.get(started++);
            assets +=
                    option.model instanceof BlackScholes model ? model.assets().size() : 1;
            fits += option.product.payoff.learns() ? 1 : 0;
        }
        var starts = new Start[started - first];
        new Workers(threads)
                .forEach(starts.length, (_, i) -> starts[i] = monitor.cancelled() ? new Cancelled() : start(first + i));
        return List.of(starts);
    }

    private Start start(int index) {
        Option option = options.get(index);
        Terms terms = option.terms;
        try {
            Dynamics dynamics = Dynamics.of(option.model, terms.maturity(), terms.dates(), settings.stepsPerYear);
            long paths = settings.tolerance > 0 ? Sampling.MAX_PATHS : settings.paths;
            DoubleFunction<Payoff> payoffs = Regression.fitter(
                    terms, dynamics, option.product.payoff, paths, settings.seed, engines.cpu, monitor);
            Estimator estimator = Estimator.of(terms, dynamics, payoffs, settings.greeks, settings.reduction);
            return dynamics.certain()
                    ? new Known(index, new Valuation(estimator.certain(), 1, Optional.empty()))
                    : new Open(
                            index,
                            new Sampling(estimator, settings.paths, settings.tolerance),
                            Warnings.of(dynamics, terms));
        } catch (InvalidOptionException e) {
            return new Refused(index, e);
        } catch (CancellationException _) {
            return new Cancelled();
        }
    }

    /** Reports how far the book is, and says whether the batch has work left. */
    private boolean look(List<Open> open) {
        double done = finishedCost;
        double cost = finishedCost;
        for (Open option : open) {
            done += option.sampling().share() * option.sampling().expectedCost();
            cost += option.sampling().expectedCost();
        }
        // Options that are not yet started are taken to be like the others.
        monitor.progress((cost > 0 ? done / cost : 1) * started / options.size());
        if (!open.isEmpty()) {
            engines.expect(cost * options.size() / started);
        }
        return !open.isEmpty();
    }

    private void runSlice(List<Open> open) {
        List<Job> jobs = slice(open);
        List<Sums> sums = engines.run(jobs);
        List<Open> served = open.subList(0, jobs.size());
        var unfinished = new ArrayList<Open>();
        for (int i = 0; i < jobs.size(); i++) {
            if (!add(served.get(i), sums.get(i))) {
                unfinished.add(served.get(i));
            }
        }
        served.clear();
        served.addAll(unfinished);
    }

    /** A job for each of the first options, as far as the engine's appetite reaches. */
    private List<Job> slice(List<Open> open) {
        var jobs = new ArrayList<Job>();
        double cost = engines.pace().appetite();
        long blocks = engines.pace().width();
        for (int i = 0; i < open.size() && (cost > 0 || blocks > 0); i++) {
            Job pending = open.get(i).sampling().pending();
            double blockCost = (double) pending.routine().blockSize()
                    * (double) pending.routine().cost();
            Job job = pending.part(0, Math.max(blocks, (long) Math.ceil(cost / blockCost)));
            jobs.add(job);
            cost -= job.cost();
            blocks -= job.blocks();
        }
        return jobs;
    }

    /** Says whether the option is finished. */
    private boolean add(Open option, Sums sums) {
        Sampling sampling = option.sampling();
        try {
            sampling.add(sums);
        } catch (InvalidOptionException e) {
            listener.failed(option.index(), e);
            return true;
        }
        if (sampling.done()) {
            finishedCost += sampling.expectedCost();
            List<Estimate> estimates = sampling.estimates();
            listener.priced(
                    option.index(),
                    new Valuation(
                            estimates, sampling.paths(), option.warning().or(() -> Warnings.of(estimates.getFirst()))));
        }
        return sampling.done();
    }
}
