package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.Motion;
import dev.lockstep.pricing.payoff.Path;
import dev.lockstep.pricing.payoff.Payoff;
import dev.lockstep.pricing.payoff.Terms;
import dev.lockstep.pricing.program.Draw;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Recorder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Records one option's paths: one for the price, and any others that Greeks need, all on the same draws. */
final class Simulation {
    /** A payoff on its path. */
    private record Follower(Path path, Motion motion) {}

    final Recorder recorder = new Recorder();
    final Terms terms;
    final Dynamics dynamics;
    final Payoff payoff;

    /** Both are there to be differentiated by. */
    final Real spotShift = recorder.parameter(0);

    final Real volatilityShift;

    final Motion motion;

    private final List<Motion> motions = new ArrayList<>();
    private final List<Follower> followers = new ArrayList<>();
    private final List<Consumer<Motion.Move>> onStep = new ArrayList<>();
    private final List<Runnable> onDate = new ArrayList<>();

    Simulation(Terms terms, Dynamics dynamics, Payoff payoff, double volatilityShift) {
        this.volatilityShift = recorder.parameter(volatilityShift);
        this.terms = terms;
        this.dynamics = dynamics;
        this.payoff = payoff;
        this.motion = dynamics.start(recorder, this.volatilityShift);
        motions.add(motion);
    }

    /** Follows the payoff on the option's own path. Ask for the outcome after {@link #run}. */
    Supplier<Payoff.Outcome> follow() {
        return follow(payoff, motion, spotShift);
    }

    Supplier<Payoff.Outcome> followFromSpot(double shift) {
        return follow(payoff, motion, spotShift.plus(recorder.parameter(shift)));
    }

    Supplier<Payoff.Outcome> followWithVolatility(Payoff shifted, double shift) {
        motions.add(dynamics.start(recorder, recorder.parameter(shift)));
        return follow(shifted, motions.getLast(), spotShift);
    }

    private Supplier<Payoff.Outcome> follow(Payoff followed, Motion moving, Real shift) {
        var path = new Path(recorder, dynamics, terms, moving, shift);
        followers.add(new Follower(path, moving));
        onDate(path::reachedDate);
        return followed.follow(path, terms);
    }

    /** Hears the steps of the option's own path. */
    void onStep(Consumer<Motion.Move> action) {
        onStep.add(action);
    }

    void onDate(Runnable action) {
        onDate.add(action);
    }

    /** Records the loop over time. */
    void run() {
        recorder.repeat(terms.dates(), () -> {
            if (dynamics.stepsPerDate() == 1) {
                step();
            } else {
                recorder.repeat(dynamics.stepsPerDate(), this::step);
            }
            onDate.forEach(Runnable::run);
        });
    }

    private void step() {
        List<Draw> draws = IntStream.range(0, dynamics.drawsPerStep())
                .mapToObj(_ -> recorder.draw())
                .toList();
        for (Motion moving : motions) {
            Motion.Move move = moving.step(draws);
            for (Follower follower : followers) {
                if (follower.motion().equals(moving)) {
                    follower.path().stepped(move);
                }
            }
            if (moving.equals(motion)) {
                onStep.forEach(action -> action.accept(move));
            }
        }
    }
}
