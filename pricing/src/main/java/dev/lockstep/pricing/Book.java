package dev.lockstep.pricing;

import dev.lockstep.pricing.backend.PricingBackend;
import dev.lockstep.pricing.engine.Backlog;
import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.estimate.Estimator;
import dev.lockstep.pricing.estimate.Recipe;
import dev.lockstep.pricing.estimate.Sampling;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.Resolution;
import dev.lockstep.pricing.payoff.Payoff;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** One call's options on their way through a site: a batch of options at a time, in slices that are soon done. */
final class Book {
    private sealed interface Start {}

    private record Open(int index, Sampling sampling) implements Start {}

    private record Known(int index, Valuation valuation) implements Start {}

    private record Refused(int index, InvalidOptionException failure) implements Start {}

    private record Unfitted(int index, Recipe recipe) implements Start {}

    /** The tables of so many dates may take as much memory as an asset's part of a program. */
    private static final int DATES_PER_ASSET = 256;

    private final List<Option> options;
    private final Pricer.Listener listener;
    private final PricerOptions.Settings settings;
    private final PricingBackend site;
    private final Profile profile;
    private final Monitor monitor;
    private int started;
    private double finishedCost;

    Book(
            List<Option> options,
            Monitor monitor,
            Pricer.Listener listener,
            PricerOptions.Settings settings,
            PricingBackend site) {
        this.options = options;
        this.listener = listener;
        this.settings = settings;
        this.site = site;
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
        var open = new ArrayList<Open>();
        var unfitted = new ArrayList<Unfitted>();
        admit(profile.get(Profile.Phase.KERNELS, this::startBatch), open, unfitted);
        if (!unfitted.isEmpty()) {
            admit(profile.get(Profile.Phase.KERNELS, () -> fit(unfitted)), open, unfitted);
            open.sort(Comparator.comparingInt(Open::index));
        }
        while (look(open) && !monitor.cancelled()) {
            runSlice(open);
        }
    }

    private void admit(List<Start> starts, List<Open> open, List<Unfitted> unfitted) {
        for (Start start : starts) {
            switch (start) {
                case Open option -> open.add(option);
                case Unfitted option -> unfitted.add(option);
                case Known(int index, Valuation valuation) -> listener.priced(index, valuation);
                case Refused(int index, InvalidOptionException failure) -> listener.failed(index, failure);
            }
        }
    }

    private List<Start> startBatch() {
        int first = started;
        int assets = site.batchAssets();
        int fits = site.batchFits();
        while (started < options.size() && assets > 0 && fits > 0) {
            Option option = options.get(started++);
            assets -=
                    option.model instanceof BlackScholes model ? model.assets().size() : 1;
            assets -= option.terms.dates() / DATES_PER_ASSET;
            fits -= Payoff.of(option.product).exercisesEarly() ? 1 : 0;
        }
        var starts = new Start[started - first];
        new Workers(settings.execution.threads()).forEach(starts.length, (_, i) -> starts[i] = start(first + i));
        return List.of(starts);
    }

    private Start start(int index) {
        if (monitor.cancelled()) {
            throw new CancellationException();
        }
        Option option = options.get(index);
        var recipe = new Recipe(
                option.product,
                option.model,
                option.terms,
                new Resolution(settings.stepsPerYear, settings.goal.refinement()),
                settings.greeks,
                settings.reduction);
        try {
            Dynamics dynamics = recipe.dynamics();
            return recipe.exercisesEarly()
                    ? new Unfitted(index, recipe)
                    : start(index, dynamics, recipe.record(monitor));
        } catch (InvalidOptionException e) {
            return new Refused(index, e);
        }
    }

    private List<Start> fit(List<Unfitted> unfitted) {
        Iterator<Estimator> fitted =
                site.fit(unfitted.stream().map(Unfitted::recipe).toList()).iterator();
        return unfitted.stream()
                .map(option -> start(option.index(), option.recipe().dynamics(), fitted.next()))
                .toList();
    }

    private Start start(int index, Dynamics dynamics, Estimator estimator) {
        return dynamics.certain()
                ? new Known(index, new Valuation(estimator.certain(), 1, Optional.empty()))
                : new Open(index, new Sampling(estimator, settings.goal));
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
            site.expect(cost * options.size() / started);
        }
        return !open.isEmpty();
    }

    private void runSlice(List<Open> open) {
        var backlog = new Backlog(
                open.stream().map(option -> option.sampling().pending()).toList());
        List<Job> jobs = backlog.take(site.appetite(), site.width()).stream()
                .map(Backlog.Part::job)
                .toList();
        List<Sums> sums = site.run(settings.seed, jobs);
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
            Sampling.Result result = sampling.result();
            listener.priced(option.index(), new Valuation(result.estimates(), sampling.paths(), result.warning()));
        }
        return sampling.done();
    }
}
