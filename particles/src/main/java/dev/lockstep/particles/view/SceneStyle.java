package dev.lockstep.particles.view;

import dev.lockstep.particles.Camera;
import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.draw.DrawSettings;
import dev.lockstep.particles.draw.Projection;
import dev.lockstep.particles.scene.PopulationEstimate;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.ParticleColumns;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;

/**
 * Chooses how a scene is drawn: the size and brightness of its particles, the ranges of values that its hues cover, and
 * its wireframe.
 */
public final class SceneStyle {
    /** A sprite's radius as a fraction of the scene's diagonal, when there are {@link #TYPICAL_COUNT} particles. */
    private static final double SPRITE_RADIUS = 0.0009;

    private static final double TYPICAL_COUNT = 1e5;

    /** The maximum radius of a ball, as a fraction of the frame's height. */
    private static final double MAX_BALL_RADIUS = 0.15;

    private final SceneSpec scene;
    private final SceneBounds bounds;
    private final ParticleColumns columns;
    private final Optional<Collisions> balls;
    private final double count;
    private final Range speeds;
    private final Range ages;
    private final Range temperatures;
    private final List<ColliderWireframe.Line> wireframe;

    /**
     * Chooses the style for a run.
     *
     * @param alive how many particles are alive now
     * @param samples particles that show where the scene's particles will go, and which values they will have
     */
    public SceneStyle(SceneSpec scene, ParticleColumns columns, long alive, PreviewSamples samples) {
        this.scene = scene;
        bounds = new SceneBounds(scene, samples.framed());
        this.columns = columns;
        balls = scene.collisions();
        count = Math.max(1, Math.max((double) alive, PopulationEstimate.peak(scene, samples.framedSteps())));
        Range seen = bounds.range(particle -> particle.velocity().length());
        speeds = seen.min() < seen.max() / 4 ? Range.of(0, seen.max()) : seen;
        ages = Range.of(0, rangeOf(Particle.AGE, samples).max());
        temperatures = rangeOf(Particle.TEMPERATURE, samples);
        wireframe = ColliderWireframe.of(scene, bounds);
    }

    private static Range rangeOf(String attribute, PreviewSamples samples) {
        return SceneBounds.range(
                samples.all(), particle -> particle.preciseAttributes().getOrDefault(attribute, 0.0));
    }

    public List<ColliderWireframe.Line> wireframe() {
        return wireframe;
    }

    public Camera fit(double aspect) {
        return bounds.fit(aspect, radius());
    }

    /** Returns a camera that shows these particles, which were sampled at one moment. */
    public Camera fit(double aspect, List<Particle> particles) {
        return new SceneBounds(scene, ParticleExtent.withoutOutliers(particles)).fit(aspect, radius());
    }

    public ParticleColouring shown(ParticleColouring wanted) {
        return column(wanted) == ParticleColumns.ABSENT ? ParticleColouring.SPEED : wanted;
    }

    private int column(ParticleColouring colouring) {
        return switch (colouring) {
            case AGE -> columns.of(Particle.AGE);
            case TEMPERATURE -> columns.of(Particle.TEMPERATURE);
            case SPEED -> ParticleColumns.ABSENT;
        };
    }

    private Range range(ParticleColouring shown) {
        return switch (shown) {
            case AGE -> ages;
            case TEMPERATURE -> temperatures;
            case SPEED -> speeds;
        };
    }

    public String describe(ParticleColouring wanted) {
        ParticleColouring shown = shown(wanted);
        String low = rounded(range(shown).min());
        String high = rounded(range(shown).max());
        String lacking = shown == wanted ? "" : "These particles have no " + wanted + ". ";
        return lacking
                + switch (shown) {
                    case AGE ->
                        "Age runs from white at birth, through blue, to violet at "
                                + (columns.of(Particle.LIFETIME) == ParticleColumns.ABSENT
                                        ? high + " s."
                                        : "the end of a lifetime.");
                    case TEMPERATURE -> "Temperature runs from dark red at " + low + " to blue-white at " + high + ".";
                    case SPEED -> "Speed runs from blue at " + low + " to orange at " + high + ".";
                };
    }

    private static String rounded(float value) {
        return new BigDecimal(value)
                .round(new MathContext(2))
                .stripTrailingZeros()
                .toPlainString();
    }

    /**
     * Returns the radius of a particle. Sprites shrink as their number grows, so a frame costs about the same until
     * each is one pixel.
     */
    private float radius() {
        double sprite = SPRITE_RADIUS * bounds.diagonal() * Math.min(4, StrictMath.cbrt(TYPICAL_COUNT / count));
        return balls.map(Collisions::radius).orElse((float) sprite);
    }

    public DrawSettings settings(Projection projection, ParticleColouring wanted) {
        ParticleColouring shown = shown(wanted);
        Range range = range(shown);
        var hueMapping = new DrawSettings.HueMapping(
                column(shown),
                shown == ParticleColouring.AGE ? columns.of(Particle.LIFETIME) : ParticleColumns.ABSENT,
                range.min(),
                range.max() > range.min() ? 1 / (range.max() - range.min()) : 0);
        double maxSpriteRadius = Math.clamp(Math.sqrt(1.5 * projection.pixels() / count), 0.5, 12);
        double maxPixelRadius =
                balls.isPresent() ? Math.max(1, MAX_BALL_RADIUS * projection.height()) : maxSpriteRadius;
        double saturationWeight =
                DrawSettings.WEIGHT * Math.clamp(100 * count / projection.pixels(), count < 1000 ? 1 : 8, 1e6);
        return new DrawSettings(
                projection, hueMapping, balls.isPresent(), radius(), (float) maxPixelRadius, saturationWeight);
    }
}
