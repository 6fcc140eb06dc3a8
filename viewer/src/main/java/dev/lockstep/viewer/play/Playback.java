package dev.lockstep.viewer.play;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.wire.Message;
import java.math.BigInteger;

/** The show that is playing, and the controls that every show has. Only the {@link PlaybackThread}'s thread uses it. */
public final class Playback implements AutoCloseable {
    private final Statistics gauges;
    private Session show;
    private Object subject;
    private Speed speed;
    private boolean running;
    private boolean quit;
    private int epoch;

    /** The card to go back to from the CPU. */
    private Device card = Device.GPU;

    /** What is left of a stride that was cut short. */
    private BigInteger owed = BigInteger.ZERO;

    private long due = System.nanoTime();

    Playback(Session show, boolean running, Statistics gauges) {
        this.show = show;
        this.running = running;
        this.gauges = gauges;
        subject = show.subject();
        speed = new Speed(show.naturalSpeed());
    }

    public Session show() {
        return show;
    }

    /** Closes the show, and plays another. A scene shows nothing until it has run, so that starts to. */
    public void replace(Session next) {
        Session last = show;
        show = next;
        running |= next.kind().equals("particles");
        last.close();
    }

    /** Starts afresh if the show is now of something else. The page then looks at the whole. */
    void noticeSubject() {
        if (!subject.equals(show.subject())) {
            subject = show.subject();
            speed = new Speed(show.naturalSpeed());
            epoch++;
            owed = BigInteger.ZERO;
            due = System.nanoTime();
            gauges.forget();
        }
    }

    /** Obeys a command. {@code sync} does nothing, and is sent for the status that comes with its reply. After {@code count}, that status has a fresh census, whatever it costs. */
    public void obey(Message command) {
        switch (command.type()) {
            case "sync" -> {}
            case "count" -> gauges.demandCount();
            case "toggle" -> {
                running = !running;
                owed = BigInteger.ZERO;
                due = System.nanoTime();
                gauges.restartRate();
            }
            case "step" -> {
                pause();
                show.advance(BigInteger.ONE, Monitor.NONE);
            }
            case "speed" -> {
                int level = speed.level() + command.integer("by", Short.MIN_VALUE, Short.MAX_VALUE);
                speed = new Speed(Math.clamp(level, Speed.SLOWEST, show.topSpeed()));
                owed = BigInteger.ZERO;
                due = System.nanoTime();
            }
            case "device" -> switchDevice();
            case "new" -> {
                show.reseed();
                gauges.forget();
            }
            case "reset" -> {
                show.reset();
                gauges.forget();
            }
            case "quit" -> {
                pause();
                quit = true;
            }
            default -> {
                if (show.obey(command)) {
                    pause();
                }
            }
        }
    }

    private void switchDevice() {
        if (show.device() instanceof Device.Gpu gpu) {
            card = gpu;
            show.moveTo(Device.CPU);
        } else {
            show.moveTo(card);
        }
        gauges.restartRate();
    }

    public void pause() {
        running = false;
        owed = BigInteger.ZERO;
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
        return owed.signum() > 0 ? 0 : due - System.nanoTime();
    }

    /** Takes the stride that is due, or as much of it as the monitor allows. */
    void step(Monitor monitor) {
        if (owed.signum() == 0) {
            owed = speed.stride();
            // Lateness of up to two frames is made up, and more is forgiven.
            long now = System.nanoTime();
            due = now + Math.max(due - now + speed.nanosBetweenStrides(), -2 * Speed.FRAME_NANOS);
        }
        BigInteger before = show.time();
        show.advance(owed, monitor);
        BigInteger taken = show.time().subtract(before);
        owed = owed.subtract(taken);
        gauges.stepped(taken, System.nanoTime());
    }

    Message status() {
        return Message.of("status")
                .put("kind", show.kind())
                .put("epoch", epoch)
                .put("time", show.time())
                .put("running", running)
                .put("speed", speed.level())
                .put("device", show.device().toString())
                .putAll(gauges.describe(running))
                .putAll(show.describe());
    }

    @Override
    public void close() {
        show.close();
    }
}
