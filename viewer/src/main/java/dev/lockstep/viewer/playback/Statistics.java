package dev.lockstep.viewer.playback;

import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.List;

/**
 * Tracks the population, its recent history and the stepping rate. Measuring a large state is slow, so measurements are
 * spaced out until they take only a small share of the time.
 */
final class Statistics {
    private static final long MIN_INTERVAL_NANOS = 100_000_000;
    private static final long RATE_NANOS = 500_000_000;
    /** The reply to a command waits for a measurement that takes less time than this. */
    private static final long QUICK_NANOS = 20_000_000;

    /** The time between two measurements is at least this many times the cost of one. */
    private static final int MIN_INTERVAL_TO_COST = 50;

    private static final int CHART_POINTS = 120;

    private final ArrayDeque<Double> chart = new ArrayDeque<>();
    private Measurement measurement = new Measurement(BigInteger.ZERO, 0, null);
    private BigInteger measuredTime = BigInteger.ZERO;
    private long measuredAt = System.nanoTime();
    private long cost;
    private boolean requested;
    private long rateSince = System.nanoTime();
    private double steps;
    private double stepsPerSecond;

    boolean isDue(long now) {
        return now - measuredAt >= Math.max(MIN_INTERVAL_NANOS, MIN_INTERVAL_TO_COST * cost);
    }

    void requestMeasurement() {
        requested = true;
    }

    /** Whether the reply to a command should wait for a fresh measurement. */
    boolean shouldMeasureBeforeReply() {
        return requested || cost < QUICK_NANOS;
    }

    void measure(Session session) {
        long start = System.nanoTime();
        requested = false;
        measurement = session.measure();
        measuredAt = System.nanoTime();
        // The estimate of the cost rises gradually. A measurement that is slow by chance, as the first is, must not
        // delay the next for long.
        cost = Math.min(measuredAt - start, 2 * cost + MIN_INTERVAL_NANOS / MIN_INTERVAL_TO_COST);
        int order = session.time().compareTo(measuredTime);
        measuredTime = session.time();
        if (order < 0) {
            chart.clear();
        } else if (order == 0) {
            chart.pollLast();
        } else if (chart.size() == CHART_POINTS) {
            chart.removeFirst();
        }
        chart.addLast(Math.min(measurement.population().doubleValue(), Double.MAX_VALUE));
    }

    /** Discards the measurements of content that has been replaced. */
    void clear() {
        chart.clear();
        cost = 0;
        restartRate();
    }

    /** Starts a new interval for the stepping rate, so that earlier time does not count. */
    void restartRate() {
        rateSince = System.nanoTime();
        steps = 0;
    }

    void stepped(BigInteger taken, long now) {
        steps += taken.doubleValue();
        if (now - rateSince >= RATE_NANOS) {
            stepsPerSecond = steps / ((double) (now - rateSince) / 1e9);
            restartRate();
        }
    }

    Message describe(boolean running) {
        return new Message()
                .put("measuredTime", measuredTime)
                .put("population", measurement.population())
                .put("box", measurement.box())
                .put("chart", List.copyOf(chart))
                .put("updatesPerSecond", running ? stepsPerSecond * measurement.updates() : 0.0);
    }
}
