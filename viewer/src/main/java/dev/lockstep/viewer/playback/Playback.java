package dev.lockstep.viewer.playback;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;

/**
 * The current session, and the controls that all sessions share: play, pause, speed and device. Only the {@link
 * PlaybackThread} uses it.
 */
public final class Playback implements AutoCloseable {
    private final Statistics statistics;
    private Session session;
    private Object contentId;
    private Speed speed;
    private boolean running;
    private boolean quit;
    /** Counts how often something else has been opened. The page resets its camera when this changes. */
    private int epoch;

    /** The GPU to return to after a switch to the CPU. */
    private Device lastGpu = Device.GPU;

    /** The steps that remain of a batch that was interrupted. */
    private BigInteger remainingSteps = BigInteger.ZERO;

    /** When the next batch of steps is due, by {@link System#nanoTime}. */
    private long nextBatchAt = System.nanoTime();

    Playback(Session session, boolean running, Statistics statistics) {
        this.session = session;
        this.running = running;
        this.statistics = statistics;
        contentId = session.contentId();
        speed = new Speed(session.defaultSpeed());
    }

    public Session session() {
        return session;
    }

    /**
     * Closes the current session and plays another. A particle scene is blank until it has run, so it starts playing at
     * once.
     */
    public void replace(Session next) {
        Session last = session;
        session = next;
        running |= next.kind().equals("particles");
        last.close();
    }

    /** If the session now holds other content, resets the speed and the statistics, and starts a new epoch. */
    void checkForNewContent() {
        if (!contentId.equals(session.contentId())) {
            contentId = session.contentId();
            speed = new Speed(session.defaultSpeed());
            epoch++;
            remainingSteps = BigInteger.ZERO;
            nextBatchAt = System.nanoTime();
            statistics.clear();
        }
    }

    /**
     * Executes a command. {@code sync} does nothing, and is sent only to get a fresh status with its reply. After
     * {@code measure}, that status also has a fresh measurement, however long that takes.
     */
    public void execute(Message command) {
        switch (command.type()) {
            case "sync" -> {}
            case "measure" -> statistics.requestMeasurement();
            case "toggle" -> {
                running = !running;
                remainingSteps = BigInteger.ZERO;
                nextBatchAt = System.nanoTime();
                statistics.restartRate();
            }
            case "step" -> {
                pause();
                session.advance(BigInteger.ONE, Monitor.NONE);
            }
            case "speed" -> {
                int level = speed.level() + command.integer("by", Short.MIN_VALUE, Short.MAX_VALUE);
                speed = new Speed(Math.clamp(level, Speed.MIN_LEVEL, session.maxSpeed()));
                remainingSteps = BigInteger.ZERO;
                nextBatchAt = System.nanoTime();
            }
            case "device" -> switchDevice();
            case "new" -> {
                session.reseed();
                statistics.clear();
            }
            case "reset" -> {
                session.reset();
                statistics.clear();
            }
            case "quit" -> {
                pause();
                quit = true;
            }
            default -> {
                if (session.execute(command)) {
                    pause();
                }
            }
        }
    }

    private void switchDevice() {
        if (session.device() instanceof Device.Gpu gpu) {
            lastGpu = gpu;
            session.moveTo(Device.CPU);
        } else {
            session.moveTo(lastGpu);
        }
        statistics.restartRate();
    }

    public void pause() {
        running = false;
        remainingSteps = BigInteger.ZERO;
    }

    boolean isRunning() {
        return running;
    }

    boolean hasQuit() {
        return quit;
    }

    long nanosUntilDue() {
        if (!running) {
            return Long.MAX_VALUE;
        }
        return remainingSteps.signum() > 0 ? 0 : nextBatchAt - System.nanoTime();
    }

    /** Runs the batch of steps that is due, or as much of it as the monitor allows. */
    void step(Monitor monitor) {
        if (remainingSteps.signum() == 0) {
            remainingSteps = speed.stepsPerBatch();
            // If playback is up to two frames late it catches up. Any further delay is dropped.
            long now = System.nanoTime();
            nextBatchAt = now + Math.max(nextBatchAt - now + speed.nanosBetweenBatches(), -2 * Speed.FRAME_NANOS);
        }
        BigInteger before = session.time();
        session.advance(remainingSteps, monitor);
        BigInteger taken = session.time().subtract(before);
        remainingSteps = remainingSteps.subtract(taken);
        statistics.stepped(taken, System.nanoTime());
    }

    Message status() {
        return Message.of("status")
                .put("kind", session.kind())
                .put("epoch", epoch)
                .put("time", session.time())
                .put("running", running)
                .put("speed", speed.level())
                .put("device", session.device().toString())
                .putAll(statistics.describe(running))
                .putAll(session.describe());
    }

    @Override
    public void close() {
        session.close();
    }
}
