package dev.lockstep.particles.plan;

import static java.lang.Math.fma;

import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Floats;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Shape;
import dev.lockstep.particles.physics.MutableParticle;
import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.particles.state.Vec;
import java.util.List;
import java.util.Map;

/**
 * An emitter with its constants precomputed, which creates particles. births.cuh does the same arithmetic.
 *
 * @param size the size of a box or a lattice, or a sphere's radius on each axis
 * @param burst the number of particles in one burst. Each burst of a step fills the same lattice sites.
 * @param sitesX the number of lattice sites along x; {@code sitesY} and {@code sitesZ} are those along y and z
 * @param opening one minus the cosine of the maximum angle from the axis
 * @param side with {@code front}, the unit vectors at right angles to the axis
 * @param attributes the range of each attribute, in column order
 */
public record CompiledEmitter(
        int kind,
        Vec size,
        int burst,
        int sitesX,
        int sitesY,
        int sitesZ,
        double opening,
        Vec axis,
        Vec side,
        Vec front,
        Vec velocity,
        Vec spread,
        Range speed,
        List<Range> attributes) {
    private static final int BOX = 0;
    private static final int LATTICE = 1;
    private static final int SPHERE = 2;

    private static final double RIGHT_ANGLE = Math.PI / 2;

    private static final int POSITION_BLOCK = 0;
    private static final int DIRECTION_BLOCK = 1;
    private static final int SPREAD_BLOCK = 2;
    private static final int ATTRIBUTE_BLOCK = 3;

    static CompiledEmitter of(Emitter emitter, ParticleColumns columns, Map<String, Double> defaults) {
        int kind = BOX;
        Vec size = Vec.ZERO;
        Vec axis = new Vec(0, 1, 0);
        double opening = 2;
        int[] sites = {1, 1, 1};
        int burst = Math.clamp(emitter.burst(), 1, StorageMap.MAX_CAPACITY);
        switch (emitter.shape()) {
            case Shape.Point _ -> {}
            case Shape.Box box -> size = Vec.of(box.size());
            case Shape.Lattice lattice -> {
                kind = LATTICE;
                size = Vec.of(lattice.size());
                sites = sites(size, burst);
            }
            case Shape.Sphere(float radius) -> {
                kind = SPHERE;
                size = Vec.ZERO.shifted(Floats.widen(radius));
            }
            case Shape.Cone cone -> {
                axis = Vec.of(cone.axis()).unit();
                opening = 1 - StrictMath.cos(Math.toRadians(cone.angle()));
            }
        }
        Vec side = axis.cross(Vec.along(Math.abs(axis.x()) < 0.5 ? 0 : 1, 1)).unit();
        List<Range> ranges = columns.attributes().stream()
                .map(name -> emitter.attributes()
                        .getOrDefault(name, Range.of(defaults.getOrDefault(name, Attributes.defaultValue(name)))))
                .toList();
        return new CompiledEmitter(
                kind,
                size,
                burst,
                sites[0],
                sites[1],
                sites[2],
                opening,
                axis,
                side,
                axis.cross(side),
                Vec.of(emitter.velocity()),
                Vec.of(emitter.spread()),
                emitter.speed(),
                ranges);
    }

    /**
     * Sizes a lattice, by adding a layer along the axis with the widest spacing until there is a site for every
     * particle.
     */
    private static int[] sites(Vec size, long count) {
        int[] sites = {1, 1, 1};
        while ((long) sites[0] * sites[1] * sites[2] < count) {
            int widest = 0;
            for (int axis = 1; axis < ParticleColumns.AXES; axis++) {
                if (size.get(axis) * sites[widest] > size.get(widest) * sites[axis]) {
                    widest = axis;
                }
            }
            sites[widest]++;
        }
        return sites;
    }

    double maxSpeed() {
        return velocity.length()
                + spread.length()
                + Math.max(Math.abs(speed.preciseMin()), Math.abs(speed.preciseMax()));
    }

    /** Initialises a particle, whose id is already set, as number {@code ordinal} of its birth group. */
    public void spawn(MutableParticle particle, BirthGroup birthGroup, int ordinal, long step, ParticleRandom random) {
        double[] p = particle.values;
        random.generate(birthGroup.emitter(), DIRECTION_BLOCK, particle.id, step);
        double drop = random.uniform(0) * opening;
        double ring = Math.sqrt(drop * (2 - drop));
        double half = random.signedUniform(1) * RIGHT_ANGLE;
        double sine = sine(half);
        double cosine = sine(RIGHT_ANGLE - Math.abs(half));
        double a = ring * fma(cosine, cosine, -(sine * sine));
        double b = ring * (2 * sine * cosine);
        double dx = Vec.dot(a, b, 1 - drop, side.x(), front.x(), axis.x());
        double dy = Vec.dot(a, b, 1 - drop, side.y(), front.y(), axis.y());
        double dz = Vec.dot(a, b, 1 - drop, side.z(), front.z(), axis.z());
        double drawnSpeed = random.from(speed, 2);

        random.generate(birthGroup.emitter(), POSITION_BLOCK, particle.id, step);
        if (kind == SPHERE) {
            // The largest of three uniform numbers is distributed as the cube root of one.
            double radius = Math.max(random.uniform(0), Math.max(random.uniform(1), random.uniform(2)));
            place(p, birthGroup, radius * dx, radius * dy, radius * dz);
        } else if (kind == LATTICE) {
            int index = ordinal % burst;
            int row = index / sitesX;
            place(
                    p,
                    birthGroup,
                    centre(index % sitesX, sitesX),
                    centre(row / sitesZ, sitesY),
                    centre(row % sitesZ, sitesZ));
        } else {
            place(p, birthGroup, random.uniform(0) - 0.5, random.uniform(1) - 0.5, random.uniform(2) - 0.5);
        }

        random.generate(birthGroup.emitter(), SPREAD_BLOCK, particle.id, step);
        p[3] = fma(random.signedUniform(0), spread.x(), fma(drawnSpeed, dx, velocity.x()));
        p[4] = fma(random.signedUniform(1), spread.y(), fma(drawnSpeed, dy, velocity.y()));
        p[5] = fma(random.signedUniform(2), spread.z(), fma(drawnSpeed, dz, velocity.z()));

        for (int i = 0; i < attributes.size(); i++) {
            if (i % 4 == 0) {
                random.generate(birthGroup.emitter(), ATTRIBUTE_BLOCK + i / 4, particle.id, step);
            }
            p[ParticleColumns.MOTION + i] = random.from(attributes.get(i), i % 4);
        }
    }

    private void place(double[] p, BirthGroup birthGroup, double x, double y, double z) {
        p[0] = fma(x, size.x(), birthGroup.origin().x());
        p[1] = fma(y, size.y(), birthGroup.origin().y());
        p[2] = fma(z, size.z(), birthGroup.origin().z());
    }

    private static double centre(int site, int sites) {
        return (site + 0.5) / sites - 0.5;
    }

    /**
     * Computes a sine from its Taylor series, so that every device gets the same bits. The error is below 2e-7 up to a
     * right angle.
     */
    private static double sine(double x) {
        double xx = x * x;
        double tail = fma(fma(-1.0 / 39916800, xx, 1.0 / 362880), xx, -1.0 / 5040);
        return x * fma(fma(fma(tail, xx, 1.0 / 120), xx, -1.0 / 6), xx, 1);
    }
}
