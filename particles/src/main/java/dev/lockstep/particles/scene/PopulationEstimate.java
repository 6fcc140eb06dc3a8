package dev.lockstep.particles.scene;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Range;

/** Estimates how many particles a scene's emitters keep alive. */
public final class PopulationEstimate {
    /** The initial capacity for a scene that sets none and whose population grows without limit. */
    private static final long UNBOUNDED_CAPACITY = 1_000_000;

    /** Spare capacity, which lets the births and deaths of many steps share one pass over memory. */
    private static final double HEADROOM = 1.125;

    private PopulationEstimate() {}

    /**
     * Returns the maximum number of particles that the emitters can have alive at once, limited by the scene's
     * capacity.
     */
    public static double peak(SceneSpec scene) {
        double bound = bound(scene, 0);
        if (scene.capacity().isPresent()) {
            return Math.min(bound, (double) scene.capacity().getAsLong());
        }
        return unbounded(scene) ? (double) UNBOUNDED_CAPACITY : bound;
    }

    /** Returns the {@link #peak(SceneSpec)}, but counts only some steps of a population that grows without limit. */
    public static double peak(SceneSpec scene, long steps) {
        return unbounded(scene) ? Math.min(peak(scene), births(scene, steps)) : peak(scene);
    }

    /** Returns whether the scene's capacity limits the {@link #peak(SceneSpec)}. */
    public static boolean limited(SceneSpec scene) {
        return peak(scene) < bound(scene, 0);
    }

    private static boolean unbounded(SceneSpec scene) {
        return Double.isInfinite(bound(scene, 0));
    }

    /** Returns the scene's capacity or, if it sets none, a capacity that will seldom have to grow. */
    public static double capacity(SceneSpec scene, int initial) {
        if (scene.capacity().isPresent()) {
            return (double) scene.capacity().getAsLong();
        }
        if (unbounded(scene)) {
            return (double) (initial + UNBOUNDED_CAPACITY);
        }
        double ever = scene.emitters().stream()
                .mapToDouble(emitter -> emitted(emitter, Double.POSITIVE_INFINITY, scene.dt(), 1))
                .sum();
        return Math.max(1, initial + Math.ceil(Math.min(ever, HEADROOM * bound(scene, 1))));
    }

    /** Returns the maximum number of births in any stretch of this many steps. */
    public static double births(SceneSpec scene, long steps) {
        return scene.emitters().stream()
                .mapToDouble(emitter -> emitted(emitter, (double) steps * scene.dt(), scene.dt(), 1))
                .sum();
    }

    private static double longestLife(SceneSpec scene, Emitter emitter) {
        Range own = emitter.attributes().get(Particle.LIFETIME);
        return own != null
                ? own.preciseMax()
                : scene.attributes().getOrDefault(Particle.LIFETIME, Double.POSITIVE_INFINITY);
    }

    private static double bound(SceneSpec scene, int slack) {
        return scene.emitters().stream()
                .mapToDouble(emitter -> emitted(emitter, longestLife(scene, emitter), scene.dt(), slack))
                .sum();
    }

    /** Returns the maximum number of births within a time window that is extended by {@code slack} steps. */
    private static double emitted(Emitter emitter, double window, double dt, int slack) {
        double time = Math.min(window, emitter.stop() - emitter.start()) + slack * dt;
        double flow = emitter.rate() == 0 ? 0 : emitter.rate() * time + slack;
        if (emitter.burst() == 0 || Double.isInfinite(emitter.every())) {
            return flow + (double) emitter.burst();
        }
        return flow + (double) emitter.burst() * Math.ceil(time / emitter.every());
    }
}
