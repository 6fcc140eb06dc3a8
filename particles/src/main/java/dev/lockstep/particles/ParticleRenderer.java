package dev.lockstep.particles;

import dev.lockstep.particles.draw.DrawSettings;
import dev.lockstep.particles.draw.ParticleCanvas;
import dev.lockstep.particles.draw.Projection;
import dev.lockstep.particles.view.ParticlePalette;
import dev.lockstep.particles.view.PreviewSamples;
import dev.lockstep.particles.view.SceneStyle;
import dev.lockstep.particles.view.WireframeLayer;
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
 * try (var renderer = ParticleRenderer.of(Simulation.of(Scene.builtIn("fountain")))) {
 *     Camera camera = renderer.fit(1920, 1080);
 *     var frame = new byte[1920 * 1080];
 *     renderer.advance(renderer.stepsPerFrame(60), Monitor.NONE);
 *     renderer.draw(camera.orbited(10, 0), 1920, 1080, frame);  // indexes into renderer.palette()
 *     renderer.simulation().alive();
 * }
 * }
 */
public final class ParticleRenderer implements AutoCloseable {
    public static final int MAX_SIDE = 16_384;
    public static final int MAX_PIXELS = 1 << 25;

    /** The target duration of a batch of steps. It is short because a cancelled advance stops only between batches. */
    private static final long BATCH_NANOS = 25_000_000;

    /** How many particles {@link #fitCurrent} looks at. Each is read from the device by itself. */
    private static final int FIT_SAMPLES = 500;

    /** The last step for which {@link #fit} frames the particles. */
    private final long lastFittedStep;

    private final SceneStyle style;
    private final ParticleCanvas canvas;
    private Simulation simulation;
    private ParticleColouring colouring;
    private @Nullable WireframeLayer wireframeLayer;
    private boolean drawsCopies;

    private ParticleRenderer(Simulation first) {
        simulation = withShortBatches(first);
        PreviewSamples samples = ScenePreview.samples(first);
        lastFittedStep = samples.escapes() ? first.steps() + samples.framedSteps() : Long.MAX_VALUE;
        style = new SceneStyle(first.scene().spec(), first.columns(), first.alive(), samples);
        canvas = new ParticleCanvas(new Workers(first.options().execution.threads()));
        colouring = style.shown(
                style.shown(ParticleColouring.TEMPERATURE) == ParticleColouring.SPEED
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

    private static Simulation withShortBatches(Simulation simulation) {
        simulation.setBatchNanos(BATCH_NANOS);
        return simulation;
    }

    /**
     * Returns the simulation, from which to read the step, the particle count, the device, the seed or a snapshot.
     * {@link #moveTo} replaces it with another object. Do not close it.
     */
    public Simulation simulation() {
        return simulation;
    }

    /** Returns the options with which the simulation is now running. */
    public SimulationOptions options() {
        return simulation.options();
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
    public void moveTo(Device device) {
        Simulation old = simulation;
        simulation = withShortBatches(old.copy(options().withDevice(device)));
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
    public ParticleColouring effectiveColouring() {
        return style.shown(colouring);
    }

    /** Returns the 256 colours, each as 0xRRGGBB, for the colouring that is {@link #effectiveColouring}. */
    public int[] palette() {
        return ParticlePalette.of(effectiveColouring());
    }

    /** Returns a sentence for the user that says what the hues mean. */
    public String describeColours() {
        return style.describe(colouring);
    }

    /**
     * Returns a camera from which a frame of this size shows the whole region that the particles will reach. If they fall
     * or fly on without end, it shows the region of their first seconds. The result does not change as steps are taken.
     */
    public Camera fit(int width, int height) {
        requireSize(width, height);
        return style.fit((double) width / height);
    }

    /**
     * Returns a camera from which a frame of this size shows the particles as they are now, or that of {@link #fit} if
     * none is alive. It looks at a few hundred of them, so its cost does not grow with their number.
     */
    public Camera fitCurrent(int width, int height) {
        requireSize(width, height);
        return simulation.alive() == 0
                ? fit(width, height)
                : style.fit((double) width / height, simulation.sample(FIT_SAMPLES));
    }

    /**
     * Returns whether {@link #fit} shows only the first seconds, and the run is past them. The particles may then be out
     * of its view, and {@link #fitCurrent} finds them.
     */
    public boolean isPastFit() {
        return simulation.steps() > lastFittedStep;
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
        var projection = new Projection(
                camera.target(),
                camera.right(),
                camera.up(),
                camera.forward(),
                (float) camera.distance(),
                focal,
                width,
                height);
        DrawSettings settings = style.settings(projection, colouring);
        MemorySegment target = MemorySegment.ofBuffer(frame);
        target.copyFrom(options().execution.profile().get(Phase.KERNELS, () -> pixels(settings)));
        if (wireframeLayer == null || !wireframeLayer.projection().equals(projection)) {
            wireframeLayer = new WireframeLayer(style.wireframe(), projection);
        }
        wireframeLayer.paint(target);
    }

    /**
     * Draws the particles. If an automatically chosen GPU cannot draw, the CPU draws a copy of them, to the same
     * pixels.
     */
    private MemorySegment pixels(DrawSettings settings) {
        if (!drawsCopies) {
            try {
                return simulation.draw(settings, canvas);
            } catch (UnavailableException e) {
                if (!(options().execution.device() instanceof Device.Auto)) {
                    throw e;
                }
                drawsCopies = true;
            }
        }
        try (Snapshot copy = simulation.snapshot()) {
            return canvas.draw(settings, copy.state().storage(), copy.state().count());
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
        try (canvas) {
            simulation.close();
        }
    }
}
