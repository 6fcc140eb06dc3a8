package dev.lockstep.viewer.particles;

import dev.lockstep.particles.BlowUpException;
import dev.lockstep.particles.Camera;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.particles.view.Streams;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.play.Export;
import dev.lockstep.viewer.play.Measurement;
import dev.lockstep.viewer.play.Seeds;
import dev.lockstep.viewer.play.Session;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.RequestException;
import dev.lockstep.viewer.wire.View;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A scene on the deck. A page's camera is relative to the one that shows the whole scene. */
public final class ParticleSession implements Session {
    private static final int TOP_SPEED = 20;
    private static final int FRAMES_PER_SECOND = 60;

    private final Function<SimulationOptions, Simulation> opener;
    private final String name;
    private final Message home;
    private ParticleRenderer stage;

    /** Why the particles are lost, if they are. Only a new start helps then. */
    private @Nullable String blowUp;

    /** The opener is called again for each reset and each new seed. */
    public ParticleSession(Function<SimulationOptions, Simulation> opener, String name, SimulationOptions options) {
        this.opener = opener;
        this.name = name;
        stage = ParticleRenderer.of(opener.apply(options));
        Camera whole = stage.fit(1, 1);
        home = new Message().put("yaw", whole.yaw()).put("pitch", whole.pitch());
        showOpeningBurst();
    }

    /** A scene that one burst fills, such as the ball pit, would be blank on a paused page before its first step. */
    private void showOpeningBurst() {
        Simulation simulation = stage.simulation();
        if (simulation.steps() == 0
                && simulation.alive() == 0
                && simulation.scene().emitters().stream()
                        .anyMatch(emitter ->
                                emitter.burst() > 0 && emitter.start() == 0 && Double.isInfinite(emitter.every()))) {
            try {
                stage.advance(1, Monitor.NONE);
            } catch (BlowUpException e) {
                blowUp = e.getMessage();
            }
        }
    }

    @Override
    public String kind() {
        return "particles";
    }

    @Override
    public Object subject() {
        return this;
    }

    @Override
    public BigInteger time() {
        return BigInteger.valueOf(stage.simulation().steps());
    }

    @Override
    public void advance(BigInteger steps, Monitor monitor) {
        try {
            intact().advance(steps.longValueExact(), monitor);
        } catch (BlowUpException e) {
            blowUp = e.getMessage();
            throw e;
        }
    }

    private ParticleRenderer intact() {
        if (blowUp != null) {
            throw new RequestException(blowUp);
        }
        return stage;
    }

    @Override
    public boolean leaps() {
        return false;
    }

    /** The nearest to real time. */
    @Override
    public int naturalSpeed() {
        double steps = (double) stage.stepsPerFrame(FRAMES_PER_SECOND);
        return (int) Math.min(TOP_SPEED, Math.round(Math.log(steps) / Math.log(2)));
    }

    @Override
    public int topSpeed() {
        return TOP_SPEED;
    }

    @Override
    public int[] draw(View view, byte[] pixels) {
        Message pose = view.request();
        Camera whole = stage.fit(view.width(), view.height());
        Camera camera = new Camera(pose.number("yaw"), pose.number("pitch"), whole.distance(), whole.target())
                .panned(-pose.number("right"), -pose.number("up"))
                .zoomed(Math.pow(2, pose.number("zoom")));
        if (blowUp == null) {
            stage.draw(camera, view.width(), view.height(), pixels);
        } else {
            Arrays.fill(pixels, (byte) 0);
        }
        return stage.palette();
    }

    @Override
    public Message describe() {
        return new Message()
                .put("name", name)
                .put(
                        "detail",
                        "seed " + Long.toUnsignedString(stage.simulation().seed()))
                .put("engine", "particles")
                .put("home", home)
                .put("colouring", stage.colouring())
                .put("colourings", Message.spellings(ParticleColouring.class))
                .put("colourNote", stage.describeColours());
    }

    @Override
    public Measurement census() {
        long alive = blowUp != null ? 0 : stage.simulation().alive();
        return new Measurement(BigInteger.valueOf(alive), (double) alive, null);
    }

    @Override
    public Device device() {
        return stage.simulation().device();
    }

    @Override
    public void moveTo(Device device) {
        intact().move(device);
    }

    @Override
    public void reseed() {
        restart(Seeds.draw());
    }

    @Override
    public void reset() {
        restart(stage.simulation().seed());
    }

    private void restart(long seed) {
        ParticleRenderer next =
                ParticleRenderer.of(opener.apply(stage.options().withSeed(seed).withDevice(device())));
        next.setColouring(stage.colouring());
        stage.close();
        stage = next;
        blowUp = null;
        showOpeningBurst();
    }

    @Override
    public boolean obey(Message command) {
        if (!command.type().equals("colours")) {
            throw new RequestException("a scene has no command '" + command.type() + "'");
        }
        stage.setColouring(command.choice("colouring", ParticleColouring.class));
        return false;
    }

    @Override
    public Export export(String format) {
        if (!format.equals("csv")) {
            throw new RequestException("particles are saved as csv");
        }
        Snapshot snapshot = intact().simulation().snapshot();
        return new Export(format, "", out -> {
            try (snapshot) {
                Streams.writeCsv(snapshot, out);
            }
        });
    }

    @Override
    public void close() {
        stage.close();
    }
}
