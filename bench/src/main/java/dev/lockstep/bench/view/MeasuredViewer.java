package dev.lockstep.bench.view;

import dev.lockstep.life.Viewport;
import dev.lockstep.viewer.InitialContent;
import dev.lockstep.viewer.Viewer;
import dev.lockstep.viewer.ViewerResources;
import dev.lockstep.viewer.client.ViewerClient;
import dev.lockstep.viewer.protocol.FrameMessage;
import dev.lockstep.viewer.protocol.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A running viewer with one client, which receives frames of 1920×1080 and records when they arrive. */
final class MeasuredViewer implements AutoCloseable {
    static final int WIDTH = 1920;
    static final int HEIGHT = 1080;

    private static final long WARM_UP_MILLIS = 1000;
    private static final long SAMPLE_MILLIS = 2000;

    /**
     * The rates that were measured over one interval.
     *
     * @param frames the frames in a second that showed a new generation
     * @param steps the generations or steps in a second
     * @param deflated the fraction of the frames that were compressed
     * @param views the frames in a second that showed a new position of the camera
     * @param maxGapMillis the longest time between two frames
     */
    record Sample(double frames, double steps, double deflated, double views, double maxGapMillis) {}

    private record Arrival(long nanos, BigInteger time, boolean deflated, double look) {}

    private final Viewer viewer;
    private final ViewerClient client;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final ScheduledExecutorService painter = Executors.newSingleThreadScheduledExecutor();
    private final AtomicInteger looks = new AtomicInteger();
    private final long paintMillis;
    private long painterFreeAt = System.nanoTime();
    private int undisplayed;
    private int maxUndisplayed;

    /** The client pretends that displaying each frame takes {@code paintMillis}. */
    MeasuredViewer(InitialContent content, ViewerResources resources, long paintMillis, boolean running) {
        this.paintMillis = paintMillis;
        try {
            viewer =
                    new Viewer(content, resources, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), running);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        client = new ViewerClient(viewer.url(), this::receive);
    }

    private synchronized void receive(ViewerClient from, FrameMessage frame) {
        long now = System.nanoTime();
        arrivals.add(new Arrival(
                now,
                frame.header().bigInteger("time"),
                frame.header().flag("deflated"),
                frame.header().object("view").number("look")));
        maxUndisplayed = Math.max(maxUndisplayed, ++undisplayed);
        painterFreeAt = now + Math.max(0, painterFreeAt - now) + TimeUnit.MILLISECONDS.toNanos(paintMillis);
        var _ = painter.schedule(() -> displayed(from, now), painterFreeAt - now, TimeUnit.NANOSECONDS);
    }

    private synchronized void displayed(ViewerClient from, long arrivedAt) {
        undisplayed--;
        from.acknowledge((double) (System.nanoTime() - arrivedAt) / 1e6);
    }

    /** The largest number of frames that have waited at the client at one time. */
    synchronized int maxUndisplayed() {
        return maxUndisplayed;
    }

    /** Looks at the middle of the board, with 2^level cells to the side of a pixel. */
    void lookAtCells(int level) {
        look(Viewport.of(-WIDTH / 2, -HEIGHT / 2, level, WIDTH, HEIGHT));
    }

    void look(Viewport cells) {
        client.send(view("life").put("level", cells.level()).put("x", cells.x()).put("y", cells.y()));
    }

    void lookAtScene() {
        client.send(view("particles")
                .put("yaw", 30)
                .put("pitch", 15)
                .put("zoom", 0)
                .put("right", 0)
                .put("up", 0));
    }

    private Message view(String kind) {
        return Message.of("view")
                .put("kind", kind)
                .put("width", WIDTH)
                .put("height", HEIGHT)
                .put("look", looks.incrementAndGet());
    }

    ViewerClient client() {
        return client;
    }

    /** Sets the steps in a frame to 2^level. */
    void setSpeed(int level) {
        client.command(Message.of("speed").put("by", level - speed()));
    }

    int speed() {
        return (int) client.command(Message.of("sync")).number("speed");
    }

    /** Waits for a warm-up, and then measures the rates between two frames that are some seconds apart. */
    Sample sample() {
        pause(WARM_UP_MILLIS);
        synchronized (this) {
            arrivals.clear();
        }
        List<Arrival> seen = List.of();
        while (seen.size() < 2) {
            pause(SAMPLE_MILLIS);
            client.await(_ -> true);
            synchronized (this) {
                seen = List.copyOf(arrivals);
            }
        }
        double seconds = (double) (seen.getLast().nanos - seen.getFirst().nanos) / 1e9;
        return new Sample(
                (double) (seen.stream().map(Arrival::time).distinct().count() - 1) / seconds,
                seen.getLast().time.subtract(seen.getFirst().time).doubleValue() / seconds,
                (double) seen.stream().filter(Arrival::deflated).count() / seen.size(),
                (double) (seen.stream().map(Arrival::look).distinct().count() - 1) / seconds,
                maxGapMillis(seen));
    }

    private static double maxGapMillis(List<Arrival> seen) {
        return IntStream.range(1, seen.size())
                .mapToDouble(i -> (double) (seen.get(i).nanos - seen.get(i - 1).nanos) / 1e6)
                .max()
                .orElse(0);
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        client.close();
        viewer.close();
        painter.shutdownNow();
    }
}
