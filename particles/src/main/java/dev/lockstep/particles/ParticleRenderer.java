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
 * Steps a simulation and draws it on the device that holds its particles. Every device draws identical frames. Any
 * thread may use a renderer, but only one at a time.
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

    /** The target duration of a batch of steps. It is short because a cancelled advance stops only between batches. */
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

    /** Returns a renderer that owns the simulation, and closes it when the renderer is closed. */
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
     * Returns the simulation, from which to read the step, the particle count, the device, the seed or a snapshot.
     * {@link #move} replaces it with another object. Do not close it.
     */
    public Simulation simulation() {
        return simulation;
    }

    /** Returns the options with which the simulation is now running. */
    public SimulationOptions options() {
        return DOOR.options(simulation);
    }

    /** Returns how many steps per frame play the scene in about real time at the given frame rate. */
    public long stepsPerFrame(double framesPerSecond) {
        return Math.max(1, Math.round(1 / (framesPerSecond * simulation.scene().dt())));
    }

    /**
     * Takes steps. If the monitor cancels, it stops within about 50 ms, or within one step if that takes longer. After
     * a {@link BlowUpException} the particles are lost, and only {@link #close} works.
     *
     * @return whether it took them all
     */
    public boolean advance(long steps, Monitor monitor) {
        return simulation.advance(steps, monitor);
    }

    /**
     * Moves the simulation to another device, where it continues with the same particles. If this throws, nothing has
     * changed.
     */
    public void move(Device device) {
        Simulation old = simulation;
        simulation = hurried(DOOR.copy(old, options().withDevice(device)));
        drawsCopies = false;
        old.close();
    }

    /** Returns the requested colouring. It starts as the first of temperature, age and speed that the scene has. */
    public ParticleColouring colouring() {
        return colouring;
    }

    public void setColouring(ParticleColouring next) {
        colouring = next;
    }

    /**
     * Returns the colouring in effect: the requested one, or {@link ParticleColouring#SPEED} if the scene lacks its
     * attribute.
     */
    public ParticleColouring shown() {
        return staging.shown(colouring);
    }

    /** Returns the 256 colours, each as 0xRRGGBB, for the colouring that is {@link #shown}. */
    public int[] palette() {
        return Palette.of(shown());
    }

    /** Returns a sentence for the user that says what the hues mean. */
    public String describeColours() {
        return staging.describe(colouring);
    }

    /** Returns a camera from which a frame of this size shows the whole region that the particles will reach. */
    public Camera fit(int width, int height) {
        requireSize(width, height);
        return staging.fit((double) width / height);
    }

    /** Draws a frame into the start of an array, as width × height indexes into {@link #palette}, row after row. */
    public void draw(Camera camera, int width, int height, byte[] frame) {
        draw(camera, width, height, ByteBuffer.wrap(frame));
    }

    /**
     * Draws as {@link #draw(Camera, int, int, byte[])} does, starting at the buffer's position, which does not change.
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

    /**
     * Draws the particles. If an automatically chosen GPU cannot draw, the CPU draws a copy of them, to the same
     * pixels.
     */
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
