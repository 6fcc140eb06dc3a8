package dev.lockstep.particles.view;

import dev.lockstep.particles.Camera;
import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.draw.Lens;
import dev.lockstep.particles.draw.Shot;
import dev.lockstep.particles.engine.Backstage;
import dev.lockstep.particles.physics.Population;
import dev.lockstep.particles.state.Columns;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;

/**
 * Chooses how a scene is drawn: the size and brightness of its particles, the ranges of values that its hues cover, and
 * its wireframe.
 */
public final class Staging {
    /** A sprite's radius as a fraction of the scene's diagonal, when there are {@link #TYPICAL_COUNT} particles. */
    private static final double SPARK = 0.0009;

    private static final double USUAL_COUNT = 1e5;

    /** The maximum radius of a ball, as a fraction of the frame's height. */
    private static final double WIDEST_BALL = 0.15;

    private final Survey survey;
    private final Columns columns;
    private final Optional<Collisions> balls;
    private final double count;
    private final Range speeds;
    private final Range ages;
    private final Range temperatures;
    private final List<Scenery.Line> scenery;

    public Staging(Simulation simulation) {
        survey = new Survey(simulation);
        columns = Backstage.get().columns(simulation);
        balls = simulation.scene().collisions();
        count = Math.max(1, Math.max((double) simulation.alive(), Population.peak(simulation.scene())));
        Range seen = survey.range(particle -> particle.velocity().length());
        speeds = seen.min() < seen.max() / 4 ? Range.of(0, seen.max()) : seen;
        ages = Range.of(0, rangeOf(Particle.AGE).max());
        temperatures = rangeOf(Particle.TEMPERATURE);
        scenery = Scenery.of(simulation.scene(), survey);
    }

    private Range rangeOf(String attribute) {
        return survey.range(particle -> particle.preciseAttributes().getOrDefault(attribute, 0.0));
    }

    public List<Scenery.Line> scenery() {
        return scenery;
    }

    public Camera fit(double aspect) {
        return survey.fit(aspect, radius());
    }

    public ParticleColouring shown(ParticleColouring wanted) {
        return column(wanted) == Columns.ABSENT ? ParticleColouring.SPEED : wanted;
    }

    private int column(ParticleColouring colouring) {
        return switch (colouring) {
            case AGE -> columns.of(Particle.AGE);
            case TEMPERATURE -> columns.of(Particle.TEMPERATURE);
            case SPEED -> Columns.ABSENT;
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
                                + (columns.of(Particle.LIFETIME) == Columns.ABSENT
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
        double spark = SPARK * survey.span() * Math.min(4, StrictMath.cbrt(USUAL_COUNT / count));
        return balls.map(Collisions::radius).orElse((float) spark);
    }

    public Shot shot(Lens lens, ParticleColouring wanted) {
        ParticleColouring shown = shown(wanted);
        Range range = range(shown);
        var tint = new Shot.Tint(
                column(shown),
                shown == ParticleColouring.AGE ? columns.of(Particle.LIFETIME) : Columns.ABSENT,
                range.min(),
                range.max() > range.min() ? 1 / (range.max() - range.min()) : 0);
        double widestSpark = Math.clamp(Math.sqrt(1.5 * lens.pixels() / count), 0.5, 12);
        double widest = balls.isPresent() ? Math.max(1, WIDEST_BALL * lens.height()) : widestSpark;
        double glare = Shot.WEIGHT * Math.clamp(100 * count / lens.pixels(), count < 1000 ? 1 : 8, 1e6);
        return new Shot(lens, tint, balls.isPresent(), radius(), (float) widest, glare);
    }
}
