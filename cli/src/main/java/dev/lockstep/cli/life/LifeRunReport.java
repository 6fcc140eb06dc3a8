package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Json;
import dev.lockstep.life.Box;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Universe;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** Describes a running universe, as JSON for scripts and as text for people. */
final class LifeRunReport {
    private final Universe universe;
    private final Optional<BigInteger> seed;
    private final BigInteger firstGeneration;

    /** Starts a report whose rate is counted from the universe's current generation. */
    LifeRunReport(Universe universe, Optional<BigInteger> seed) {
        this.universe = universe;
        this.seed = seed;
        this.firstGeneration = universe.generation();
    }

    /** The report on one generation, in both forms. */
    record State(Json json, String text) {}

    State state() {
        return new State(json(), text());
    }

    private Json json() {
        var json = cells(
                        universe.rule(),
                        universe.generation(),
                        universe.population(),
                        universe.box(),
                        universe.digest())
                .put("engine", universe.engine().toString())
                .put("device", universe.device().toString())
                .put("seconds", seconds())
                .put("reason", universe.reason());
        seed.ifPresent(value -> json.put("seed", value));
        return json;
    }

    /** Returns the JSON fields that describe cells, which all Life commands share. */
    static Json cells(Rule rule, BigInteger generation, BigInteger population, Optional<Box> box, long digest) {
        return new Json()
                .put("rule", rule.toString())
                .put("generation", generation)
                .put("population", population)
                .put("box", box.map(LifeRunReport::json).orElse(null))
                .put("digest", HexFormat.of().toHexDigits(digest));
    }

    static Json json(Box box) {
        return new Json()
                .put("x", box.x())
                .put("y", box.y())
                .put("width", box.width())
                .put("height", box.height());
    }

    /** Returns the first line, which is printed before stepping so that the seed is known even if the run is killed. */
    String heading() {
        return "rule " + universe.rule() + seed.map(value -> ", seed " + value).orElse("");
    }

    private String text() {
        String box = universe.box()
                .map(at -> ", box " + at.width() + "x" + at.height() + " at (" + at.x() + ", " + at.y() + ")")
                .orElse("");
        return String.format(
                Locale.ROOT,
                "generation %,d: population %,d%s, digest %016x",
                universe.generation(),
                universe.population(),
                box,
                universe.digest());
    }

    /** Returns the last line, with the time, the rate, and why the engine and the device were chosen. */
    String closing() {
        double generations = universe.generation().subtract(firstGeneration).doubleValue();
        String rate = universe.rule()
                .grid()
                .filter(_ -> generations > 0)
                .map(grid -> grid.width().multiply(grid.height()).doubleValue() * generations / seconds())
                .map(updates -> String.format(Locale.ROOT, ", %.3g cell updates/s", updates))
                .orElse("");
        return String.format(
                Locale.ROOT,
                "%.3f s%s, by the %s engine on %s (%s)",
                seconds(),
                rate,
                universe.engine(),
                universe.device(),
                universe.reason());
    }

    private double seconds() {
        return universe.steppingTime().toNanos() / 1e9;
    }
}
