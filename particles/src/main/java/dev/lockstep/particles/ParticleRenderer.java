package dev.lockstep.particles;

import dev.lockstep.particles.draw.Film;
import dev.lockstep.particles.draw.Lens;
import dev.lockstep.particles.draw.Shot;
import dev.lockstep.particles.engine.Backstage;
import dev.lockstep.particles.view.Backdrop;
import dev.lockstep.particles.view.Palette;
import dev.lockstep.particles.view.Staging;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A simulation that is stepped and drawn on the device that holds it. Frames are equal on all devices. Any thread may use
 * a stage, but only one at a time.
 *
 * {@snippet :
 * try (var stage = Stage.of(Simulation.of(Scene.builtIn("fountain")))) {
 *     Camera camera = stage.fit(1920, 1080);
 *     var frame = new byte[1920 * 1080];
 *     stage.advance(stage.stepsPerFrame(60), Monitor.NONE);
 *     stage.draw(camera.orbited(10, 0), 1920, 1080, frame);  // indexes into stage.palette()
 *     stage.simulation().alive();
 * }
 * }
 */
public final class ParticleRenderer implements AutoCloseable {
    public static final int MAX_SIDE = 16_384;
    public static final int MAX_PIXELS = 1 << 25;

    /** A leg of an advance is about this long, and a cancelled advance stops after one. */
    private static final long LEG_NANOS = 25_000_000;

    private static final Backstage DOOR = Backstage.get();

    private final Staging staging;
    private final Film film;
    private Simulation simulation;
    private ParticleColouring colouring;
    private @Nullable Backdrop backdrop;
    private boolean drawsCopies;

    private ParticleRenderer(Simulation first) {
        simulation = hurried(first);
        staging = new Staging(first);
        film = new Film(new Workers(DOOR.execution(first).threads()));
        colouring = staging.shown(
                staging.shown(ParticleColouring.TEMPERATURE) == ParticleColouring.SPEED
                        ? ParticleColouring.AGE
                        : ParticleColouring.TEMPERATURE);
    }

    /** Takes over a simulation, and closes it in the end. */
    public static ParticleRenderer of(Simulation simulation) {
        try {
            return new ParticleRenderer(simulation);
        } catch (RuntimeException | Error e) {
            simulation.close();
            throw e;
        }
    }

    private static Simulation hurried(Simulation simulation) {
        DOOR.pace(simulation).setGoal(LEG_NANOS);
        return simulation;
    }

    /**
     * The simulation, for its step, the number alive, its device and the reason for that, its seed and snapshots. It is
     * another after {@link #move}. Do not close it.
     */
    public Simulation simulation() {
        return simulation;
    }

    /** The options that it runs with now. */
    public SimulationOptions options() {
        return DOOR.options(simulation);
    }

    /** How many steps play the scene in about real time, at so many frames a second. */
    public long stepsPerFrame(double framesPerSecond) {
        return Math.max(1, Math.round(1 / (framesPerSecond * simulation.scene().dt())));
    }

    /**
     * Takes steps. If the monitor cancels, it stops within about 50 ms, or one step if that is longer. After a {@link
     * dev.lockstep.particles.BlowUpException} the particles are lost, and only {@link #close} works.
     *
     * @return whether it took them all
     */
    public boolean advance(long steps, Monitor monitor) {
        return simulation.advance(steps, monitor);
    }

    /** Goes on with the same particles on another device. If that throws, nothing has changed. */
    public void move(Device device) {
        Simulation old = simulation;
        simulation = hurried(DOOR.copy(old, options().withDevice(device)));
        drawsCopies = false;
        old.close();
    }

    /** At first it is temperature if the scene has that, or else age, or else speed. */
    public ParticleColouring colouring() {
        return colouring;
    }

    public void setColouring(ParticleColouring next) {
        colouring = next;
    }

    /** The colouring, or {@link ParticleColouring#SPEED} if the scene lacks its attribute. */
    public ParticleColouring shown() {
        return staging.shown(colouring);
    }

    /** The 256 colours, each as 0xRRGGBB, of what is {@link #shown}. */
    public int[] palette() {
        return Palette.of(shown());
    }

    /** A sentence that says what the hues mean. */
    public String describeColours() {
        return staging.describe(colouring);
    }

    /** A camera from which a frame of this shape shows where the particles will go. */
    public Camera fit(int width, int height) {
        requireSize(width, height);
        return staging.fit((double) width / height);
    }

    /** Writes a frame at the start of an array: width × height indexes into {@link #palette}, row after row. */
    public void draw(Camera camera, int width, int height, byte[] frame) {
        draw(camera, width, height, ByteBuffer.wrap(frame));
    }

    /**
     * As {@link #draw(Camera, int, int, byte[])}, from the buffer's position, which stays as it is.
     *
     * @throws IllegalArgumentException if the size is past {@link #MAX_SIDE} or {@link #MAX_PIXELS}
     */
    public void draw(Camera camera, int width, int height, ByteBuffer frame) {
        requireSize(width, height);
        if (frame.remaining() < width * height) {
            throw new IllegalArgumentException("a frame takes " + width * height + " bytes, not " + frame.remaining());
        }
        float focal = (float) (Camera.focalLength() * height);
        var lens = new Lens(
                camera.target(),
                camera.right(),
                camera.up(),
                camera.forward(),
                (float) camera.distance(),
                focal,
                width,
                height);
        Shot shot = staging.shot(lens, colouring);
        MemorySegment target = MemorySegment.ofBuffer(frame);
        target.copyFrom(DOOR.execution(simulation).profile().get(Phase.KERNELS, () -> pixels(shot)));
        if (backdrop == null || !backdrop.lens().equals(lens)) {
            backdrop = new Backdrop(staging.scenery(), lens);
        }
        backdrop.paint(target);
    }

    /** If a GPU that {@code auto} chose cannot draw, the CPU draws a copy of the particles, to the same pixels. */
    private MemorySegment pixels(Shot shot) {
        if (!drawsCopies) {
            try {
                return DOOR.engine(simulation).draw(shot, film);
            } catch (UnavailableException e) {
                if (!(DOOR.execution(simulation).device() instanceof Device.Auto)) {
                    throw e;
                }
                drawsCopies = true;
            }
        }
        try (Snapshot copy = simulation.snapshot()) {
            return film.draw(shot, DOOR.frame(copy).storage(), DOOR.frame(copy).count());
        }
    }

    private static void requireSize(int width, int height) {
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
            throw new IllegalArgumentException("a frame has sides of 1 to " + MAX_SIDE + " pixels, and at most "
                    + MAX_PIXELS + " in all: not " + width + "x" + height);
        }
    }

    @Override
    public void close() {
        try (film) {
            simulation.close();
        }
    }
}
