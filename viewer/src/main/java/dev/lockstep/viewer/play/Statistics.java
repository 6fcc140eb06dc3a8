package dev.lockstep.viewer.play;

import dev.lockstep.viewer.wire.Message;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.List;

/** The population, its recent past, and the rate of stepping. A census is put off until it costs little of the time. */
final class Statistics {
    private static final long PERIOD_NANOS = 100_000_000;
    private static final long RATE_NANOS = 500_000_000;
    private static final long QUICK_NANOS = 20_000_000;

    /** The time between two censuses is at least this many times the cost of one. */
    private static final int THRIFT = 50;

    private static final int CHART_POINTS = 120;

    private final ArrayDeque<Double> chart = new ArrayDeque<>();
    private Measurement census = new Measurement(BigInteger.ZERO, 0, null);
    private BigInteger countedTime = BigInteger.ZERO;
    private long countedAt = System.nanoTime();
    private long cost;
    private boolean demanded;
    private long since = System.nanoTime();
    private double steps;
    private double stepsPerSecond;

    boolean isDue(long now) {
        return now - countedAt >= Math.max(PERIOD_NANOS, THRIFT * cost);
    }

    void demandCount() {
        demanded = true;
    }

    /** Whether the answer to a command is to wait for a census. */
    boolean isWorthWaitingFor() {
        return demanded || cost < QUICK_NANOS;
    }

    void count(Session show) {
        long start = System.nanoTime();
        demanded = false;
        census = show.census();
        countedAt = System.nanoTime();
        // One that was slow by chance, as the first is, must not hold the next back for long.
        cost = Math.min(countedAt - start, 2 * cost + PERIOD_NANOS / THRIFT);
        int order = show.time().compareTo(countedTime);
        countedTime = show.time();
        if (order < 0) {
            chart.clear();
        } else if (order == 0) {
            chart.pollLast();
        } else if (chart.size() == CHART_POINTS) {
            chart.removeFirst();
        }
        chart.addLast(Math.min(census.population().doubleValue(), Double.MAX_VALUE));
    }

    /** Drops what was measured of an earlier subject. */
    void forget() {
        chart.clear();
        cost = 0;
        restartRate();
    }

    /** Leaves out of the rate the time before now. */
    void restartRate() {
        since = System.nanoTime();
        steps = 0;
    }

    void stepped(BigInteger taken, long now) {
        steps += taken.doubleValue();
        if (now - since >= RATE_NANOS) {
            stepsPerSecond = steps / ((double) (now - since) / 1e9);
            restartRate();
        }
    }

    Message describe(boolean running) {
        return new Message()
                .put("counted", countedTime)
                .put("population", census.population())
                .put("box", census.box())
                .put("chart", List.copyOf(chart))
                .put("updatesPerSecond", running ? stepsPerSecond * census.updates() : 0.0);
    }
}
