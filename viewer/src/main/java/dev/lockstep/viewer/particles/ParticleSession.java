package dev.lockstep.viewer.particles;

import dev.lockstep.particles.BlowUpException;
import dev.lockstep.particles.Camera;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.playback.Export;
import dev.lockstep.viewer.playback.Measurement;
import dev.lockstep.viewer.playback.Query;
import dev.lockstep.viewer.playback.Seeds;
import dev.lockstep.viewer.playback.Session;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import dev.lockstep.viewer.protocol.ViewRequest;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A particle session. The page gives its camera relative to the default camera, which shows the whole scene. */
public final class ParticleSession implements Session {
    private static final int MAX_SPEED = 20;
    private static final int FRAMES_PER_SECOND = 60;

    private final Function<SimulationOptions, Simulation> opener;
    private final Runnable release;
    private final String name;
    private final Message initialAngles;
    private ParticleRenderer renderer;

    /** The framing that the user asked for after the particles had left the first one, for a square frame. */
    private @Nullable Camera refitted;

    /** The births that found no room, at the last measurement. */
    private long dropped;

    /** The error message if the simulation has blown up. Its particles are then lost, and only a restart helps. */
    private @Nullable String blowUpMessage;

    /**
     * Starts a simulation.
     *
     * @param opener is called again for each reset and each new seed
     * @param release frees what the opener holds, when the session is closed
     */
    public ParticleSession(
            Function<SimulationOptions, Simulation> opener, Runnable release, String name, SimulationOptions options) {
        this.opener = opener;
        this.release = release;
        this.name = name;
        renderer = ParticleRenderer.of(opener.apply(options));
        Camera defaultCamera = renderer.fit(1, 1);
        initialAngles = new Message().put("yaw", defaultCamera.yaw()).put("pitch", defaultCamera.pitch());
        showOpeningBurst();
    }

    /**
     * Takes the first step of a scene that is filled by a single burst, such as the ball pit. A paused page would
     * otherwise be blank.
     */
    private void showOpeningBurst() {
        Simulation simulation = renderer.simulation();
        if (simulation.steps() == 0
                && simulation.alive() == 0
                && simulation.scene().emitters().stream()
                        .anyMatch(emitter ->
                                emitter.burst() > 0 && emitter.start() == 0 && Double.isInfinite(emitter.every()))) {
            try {
                renderer.advance(1, Monitor.NONE);
            } catch (BlowUpException e) {
                blowUpMessage = e.getMessage();
            }
        }
    }

    @Override
    public String kind() {
        return "particles";
    }

    @Override
    public Object contentId() {
        return this;
    }

    @Override
    public BigInteger time() {
        return BigInteger.valueOf(renderer.simulation().steps());
    }

    @Override
    public void advance(BigInteger steps, Monitor monitor, Object action) {
        if (time().add(steps).bitLength() >= Long.SIZE) {
            throw new RequestException("a scene has fewer than 2^63 steps");
        }
        try {
            requireRenderer().advance(steps.longValueExact(), monitor);
        } catch (BlowUpException e) {
            blowUpMessage = e.getMessage();
            throw e;
        }
    }

    @Override
    public void rewind(BigInteger time, Monitor monitor, Object action) {
        ParticleRenderer next = open(renderer.simulation().seed());
        try {
            BigInteger steps =
                    time.subtract(BigInteger.valueOf(next.simulation().steps()));
            if (steps.signum() < 0) {
                throw new RequestException(
                        "this scene begins at step " + next.simulation().steps());
            }
            if (!next.advance(steps.longValueExact(), monitor)) {
                throw new CancellationException();
            }
        } catch (RuntimeException | Error e) {
            next.close();
            throw e;
        }
        replace(next);
    }

    /** Returns the renderer, or throws if the simulation has blown up. */
    private ParticleRenderer requireRenderer() {
        if (blowUpMessage != null) {
            throw new RequestException(blowUpMessage);
        }
        return renderer;
    }

    @Override
    public boolean prefersLongBatches() {
        return false;
    }

    /** Returns the speed that is nearest to real time. */
    @Override
    public int defaultSpeed() {
        double steps = (double) renderer.stepsPerFrame(FRAMES_PER_SECOND);
        return (int) Math.min(MAX_SPEED, Math.round(Math.log(steps) / Math.log(2)));
    }

    @Override
    public int maxSpeed() {
        return MAX_SPEED;
    }

    @Override
    public int[] draw(ViewRequest view, byte[] pixels) {
        Message request = view.request();
        Camera defaultCamera = renderer.fit(view.width(), view.height());
        if (refitted != null) {
            double scale = refitted.distance() / renderer.fit(1, 1).distance();
            defaultCamera = new Camera(0, 0, defaultCamera.distance() * scale, refitted.target());
        }
        Camera camera = new Camera(
                        request.number("yaw"),
                        request.number("pitch"),
                        defaultCamera.distance(),
                        defaultCamera.target())
                .panned(-request.number("right"), -request.number("up"))
                .zoomed(Math.pow(2, request.number("zoom")));
        if (blowUpMessage == null) {
            renderer.draw(camera, view.width(), view.height(), pixels);
        } else {
            Arrays.fill(pixels, (byte) 0);
        }
        return renderer.palette();
    }

    @Override
    public Message describe() {
        return new Message()
                .put("name", name)
                .put(
                        "detail",
                        "seed " + Long.toUnsignedString(renderer.simulation().seed()))
                .put("engine", "particles")
                .put("dropped", BigInteger.valueOf(dropped))
                .put("initialAngles", initialAngles)
                .put("colouring", renderer.colouring())
                .put("colourings", Message.enumNames(ParticleColouring.class))
                .put("colourNote", renderer.describeColours());
    }

    @Override
    public Measurement measure() {
        dropped = blowUpMessage != null ? 0 : renderer.simulation().dropped();
        long alive = blowUpMessage != null ? 0 : renderer.simulation().alive();
        return new Measurement(BigInteger.valueOf(alive), (double) alive, null);
    }

    @Override
    public Device device() {
        return renderer.simulation().device();
    }

    @Override
    public void moveTo(Device device) {
        requireRenderer().moveTo(device);
    }

    @Override
    public void reseed() {
        restart(Seeds.draw());
    }

    @Override
    public void reset(Monitor monitor) {
        restart(renderer.simulation().seed());
    }

    private void restart(long seed) {
        replace(open(seed));
        showOpeningBurst();
    }

    private ParticleRenderer open(long seed) {
        return ParticleRenderer.of(
                opener.apply(renderer.options().withSeed(seed).withDevice(device())));
    }

    private void replace(ParticleRenderer next) {
        next.setColouring(renderer.colouring());
        renderer.close();
        renderer = next;
        refitted = null;
        blowUpMessage = null;
    }

    @Override
    public boolean execute(Message command, Monitor monitor) {
        switch (command.type()) {
            case "colours" -> renderer.setColouring(command.choice("colouring", ParticleColouring.class));
            case "fit" -> refitted = blowUpMessage == null && renderer.isPastFit() ? renderer.fitCurrent(1, 1) : null;
            default -> throw new RequestException("a scene has no command '" + command.type() + "'");
        }
        return false;
    }

    @Override
    public Query query(Message request) {
        throw new RequestException("a scene has no query '" + request.type() + "'");
    }

    @Override
    public boolean hasUnsavedWork() {
        return false;
    }

    /** Returns the scene, for other particles to be put in. */
    public Scene scene() {
        return renderer.simulation().scene();
    }

    @Override
    public Export export(Export.Part part, String format, Monitor monitor) {
        if (part != Export.Part.ALL || !format.equals("csv")) {
            throw new RequestException("particles are saved as csv");
        }
        Snapshot snapshot = requireRenderer().simulation().snapshot();
        return new Export(format, "", "", out -> {
            try (snapshot) {
                snapshot.writeCsv(out);
            }
        });
    }

    @Override
    public void close() {
        renderer.close();
        release.run();
    }
}
