package dev.lockstep.viewer.particles;

import dev.lockstep.particles.BlowUpException;
import dev.lockstep.particles.Camera;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.playback.Export;
import dev.lockstep.viewer.playback.Measurement;
import dev.lockstep.viewer.playback.Seeds;
import dev.lockstep.viewer.playback.Session;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import dev.lockstep.viewer.protocol.ViewRequest;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A particle session. The page gives its camera relative to the default camera, which shows the whole scene. */
public final class ParticleSession implements Session {
    private static final int MAX_SPEED = 20;
    private static final int FRAMES_PER_SECOND = 60;

    private final Function<SimulationOptions, Simulation> opener;
    private final String name;
    private final Message initialAngles;
    private ParticleRenderer renderer;

    /** The error message if the simulation has blown up. Its particles are then lost, and only a restart helps. */
    private @Nullable String blowUpMessage;

    /** The opener starts a simulation, and is called again for each reset and each new seed. */
    public ParticleSession(Function<SimulationOptions, Simulation> opener, String name, SimulationOptions options) {
        this.opener = opener;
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
    public void advance(BigInteger steps, Monitor monitor) {
        try {
            requireRenderer().advance(steps.longValueExact(), monitor);
        } catch (BlowUpException e) {
            blowUpMessage = e.getMessage();
            throw e;
        }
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
                .put("initialAngles", initialAngles)
                .put("colouring", renderer.colouring())
                .put("colourings", Message.enumNames(ParticleColouring.class))
                .put("colourNote", renderer.describeColours());
    }

    @Override
    public Measurement measure() {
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
    public void reset() {
        restart(renderer.simulation().seed());
    }

    private void restart(long seed) {
        ParticleRenderer next = ParticleRenderer.of(
                opener.apply(renderer.options().withSeed(seed).withDevice(device())));
        next.setColouring(renderer.colouring());
        renderer.close();
        renderer = next;
        blowUpMessage = null;
        showOpeningBurst();
    }

    @Override
    public boolean execute(Message command) {
        if (!command.type().equals("colours")) {
            throw new RequestException("a scene has no command '" + command.type() + "'");
        }
        renderer.setColouring(command.choice("colouring", ParticleColouring.class));
        return false;
    }

    @Override
    public Export export(String format) {
        if (!format.equals("csv")) {
            throw new RequestException("particles are saved as csv");
        }
        Snapshot snapshot = requireRenderer().simulation().snapshot();
        return new Export(format, "", out -> {
            try (snapshot) {
                snapshot.writeCsv(out);
            }
        });
    }

    @Override
    public void close() {
        renderer.close();
    }
}
