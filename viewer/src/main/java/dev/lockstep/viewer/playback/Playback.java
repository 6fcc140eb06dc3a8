package dev.lockstep.viewer.playback;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The current session, and the controls that all sessions share: play, pause, speed and device. Only the {@link
 * PlaybackThread} uses it.
 */
public final class Playback implements AutoCloseable {
    /** A run of steps forward, or of steps back, is undone as one. */
    private static final Object STEPS = new Object();

    private static final Object STEPS_BACK = new Object();

    private final Statistics statistics;
    private Monitor commandMonitor = Monitor.NONE;
    private Session session;
    private Object contentId;
    private Speed speed;
    private boolean running;
    private boolean quit;
    /** Counts how often something else has been opened. The page resets its camera when this changes. */
    private int epoch;

    /** The GPU to return to after a switch to the CPU. */
    private Device lastGpu = Device.GPU;

    /** Identifies the current spell of play, which is undone as one. */
    private Object action = new Object();

    /** The time to which it is running as fast as it can, or null in ordinary play. */
    private @Nullable BigInteger target;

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

    /** Returns the monitor of the command that is being executed, which the user can cancel. */
    public Monitor monitor() {
        return commandMonitor;
    }

    void setMonitor(Monitor next) {
        commandMonitor = next;
    }

    /** Must be called before the session is closed. It throws if that would lose work, unless the request says to discard it. */
    public void requireSaved(Message request) {
        if (session.hasUnsavedWork() && !request.isSet("discard")) {
            throw new UnsavedWorkException();
        }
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
            dropTarget();
            remainingSteps = BigInteger.ZERO;
            nextBatchAt = System.nanoTime();
            statistics.clear();
        }
    }

    /**
     * Executes a command. None of them toggles, since a page may send one late, after a lost connection. {@code sync} does nothing, and is sent only to get a fresh status with its reply. After
     * {@code measure}, that status also has a fresh measurement, however long that takes.
     */
    public void execute(Message command) {
        switch (command.type()) {
            case "sync" -> {}
            case "measure" -> statistics.requestMeasurement();
            case "play" -> play(null, new Object());
            case "pause" -> pause();
            case "step" -> stepForward(command.has("by") ? command.count("by") : BigInteger.ONE);
            case "back" -> goTo(session.time().subtract(command.count("by")), STEPS_BACK);
            case "goto" -> goTo(timeOf(command), new Object());
            case "speed" -> {
                int level = speed.level() + command.integer("by", Short.MIN_VALUE, Short.MAX_VALUE);
                speed = new Speed(Math.clamp(level, Speed.MIN_LEVEL, session.maxSpeed()));
                remainingSteps = BigInteger.ZERO;
                nextBatchAt = System.nanoTime();
            }
            case "device" -> moveTo(command.text("to"));
            case "new" -> {
                session.reseed();
                dropTarget();
                statistics.clear();
            }
            case "reset" -> {
                session.reset(monitor());
                dropTarget();
                statistics.clear();
            }
            case "quit" -> {
                requireSaved(command);
                pause();
                quit = true;
            }
            default -> {
                if (session.execute(command, monitor())) {
                    pause();
                }
            }
        }
    }

    private void play(@Nullable BigInteger until, Object nextAction) {
        running = true;
        target = until;
        action = nextAction;
        remainingSteps = BigInteger.ZERO;
        nextBatchAt = System.nanoTime();
        statistics.restartRate();
    }

    /** A single step is taken before the reply. More may take long, so they are played. */
    private void stepForward(BigInteger steps) {
        if (target == null && steps.equals(BigInteger.ONE)) {
            session.advance(steps, monitor(), STEPS);
            pause();
        } else {
            goTo((target == null ? session.time() : target).add(steps), STEPS);
        }
    }

    /** Reads a time as the user typed it. With a sign, it counts from the present. */
    private BigInteger timeOf(Message command) {
        String text = command.text("time").strip().replace('−', '-');
        boolean signed = text.startsWith("+") || text.startsWith("-");
        BigInteger count =
                new Message().put("time", signed ? text.substring(1) : text).count("time");
        return !signed ? count : session.time().add(text.startsWith("-") ? count.negate() : count);
    }

    private void goTo(BigInteger time, Object nextAction) {
        int order = time.compareTo(session.time());
        if (order > 0) {
            play(time, nextAction);
            return;
        }
        if (order < 0) {
            session.rewind(time, monitor(), nextAction);
        }
        pause();
    }

    /** Stops running to a target that was meant for cells which have been replaced. */
    private void dropTarget() {
        if (target != null) {
            pause();
        }
    }

    private void moveTo(String kind) {
        Device from = session.device();
        if (kind.equals("cpu") && from instanceof Device.Gpu) {
            session.moveTo(Device.CPU);
            lastGpu = from;
        } else if (kind.equals("gpu") && !(from instanceof Device.Gpu)) {
            session.moveTo(lastGpu);
        }
        statistics.restartRate();
    }

    public void pause() {
        running = false;
        target = null;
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
        return target != null || remainingSteps.signum() > 0 ? 0 : nextBatchAt - System.nanoTime();
    }

    /** Runs the batch of steps that is due, or as much of it as the monitor allows. */
    void step(Monitor monitor) {
        if (target != null) {
            remainingSteps = target.subtract(session.time());
        } else if (remainingSteps.signum() == 0) {
            remainingSteps = speed.stepsPerBatch();
            // If playback is up to two frames late it catches up. Any further delay is dropped.
            long now = System.nanoTime();
            nextBatchAt = now + Math.max(nextBatchAt - now + speed.nanosBetweenBatches(), -2 * Speed.FRAME_NANOS);
        }
        BigInteger before = session.time();
        session.advance(remainingSteps, monitor, action);
        BigInteger taken = session.time().subtract(before);
        remainingSteps = remainingSteps.subtract(taken);
        statistics.stepped(taken, System.nanoTime());
        if (session.time().equals(target)) {
            pause();
        }
    }

    Message status() {
        return Message.of("status")
                .put("kind", session.kind())
                .put("epoch", epoch)
                .put("time", session.time())
                .put("running", running)
                .put("target", target)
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
