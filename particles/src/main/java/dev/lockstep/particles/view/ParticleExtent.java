package dev.lockstep.particles.view;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Vec3;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Measures how far sampled particles are spread, and finds those that lie far from all the others. */
public final class ParticleExtent {
    /** Up to one particle in this many may be an outlier. */
    private static final int PARTICLES_PER_OUTLIER = 10;

    /** From this many particles on, one of them may be an outlier. */
    private static final int MIN_PARTICLES = 5;

    /** An outlier is more than this many times as far from the middle as the other particles are. */
    private static final double OUTLIER_DISTANCE = 20;

    private ParticleExtent() {}

    /** Returns the particles of one moment without the few that would shrink all the others to a dot in a picture. */
    public static List<Particle> withoutOutliers(List<Particle> particles) {
        int count = particles.size();
        if (count < MIN_PARTICLES) {
            return particles;
        }
        double x = median(particles, Vec3::preciseX);
        double y = median(particles, Vec3::preciseY);
        double z = median(particles, Vec3::preciseZ);
        ToDoubleFunction<Particle> distance = particle -> length(
                particle.position().preciseX() - x,
                particle.position().preciseY() - y,
                particle.position().preciseZ() - z);
        double[] distances = particles.stream().mapToDouble(distance).sorted().toArray();
        double limit = OUTLIER_DISTANCE * distances[count - 1 - Math.max(1, count / PARTICLES_PER_OUTLIER)];
        return limit == 0
                ? particles
                : particles.stream()
                        .filter(particle -> distance.applyAsDouble(particle) <= limit)
                        .toList();
    }

    /** Returns the length of the diagonal of the box round some particles, or 0 if there are none. */
    public static double diagonal(List<Particle> particles) {
        return particles.isEmpty()
                ? 0
                : length(
                        side(particles, Vec3::preciseX),
                        side(particles, Vec3::preciseY),
                        side(particles, Vec3::preciseZ));
    }

    private static double side(List<Particle> particles, ToDoubleFunction<Vec3> axis) {
        var ends = along(particles, axis).summaryStatistics();
        return ends.getMax() - ends.getMin();
    }

    private static double median(List<Particle> particles, ToDoubleFunction<Vec3> axis) {
        return along(particles, axis).sorted().toArray()[particles.size() / 2];
    }

    private static DoubleStream along(List<Particle> particles, ToDoubleFunction<Vec3> axis) {
        return particles.stream().map(Particle::position).mapToDouble(axis);
    }

    private static double length(double x, double y, double z) {
        return Math.sqrt(x * x + y * y + z * z);
    }
}
