package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Shape;
import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Floats;
import dev.lockstep.particles.state.Placement;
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
public record Nozzle(
        int kind,
        Vec size,
        int burst,
        int across,
        int up,
        int deep,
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
    private static final int BALL = 2;

    private static final double RIGHT_ANGLE = Math.PI / 2;

    private static final int PLACE_BLOCK = 0;
    private static final int AIM_BLOCK = 1;
    private static final int SPREAD_BLOCK = 2;
    private static final int ATTRIBUTE_BLOCK = 3;

    static Nozzle of(Emitter emitter, Columns columns, Map<String, Double> defaults) {
        int kind = BOX;
        Vec size = Vec.ZERO;
        Vec axis = new Vec(0, 1, 0);
        double opening = 2;
        int[] places = {1, 1, 1};
        int burst = Math.clamp(emitter.burst(), 1, Placement.MAX_CAPACITY);
        switch (emitter.shape()) {
            case Shape.Point _ -> {}
            case Shape.Box box -> size = Vec.of(box.size());
            case Shape.Lattice lattice -> {
                kind = LATTICE;
                size = Vec.of(lattice.size());
                places = places(size, burst);
            }
            case Shape.Sphere(float radius) -> {
                kind = BALL;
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
                        .getOrDefault(name, Range.of(defaults.getOrDefault(name, Attributes.fallback(name)))))
                .toList();
        return new Nozzle(
                kind,
                size,
                burst,
                places[0],
                places[1],
                places[2],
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
    private static int[] places(Vec size, long count) {
        int[] places = {1, 1, 1};
        while ((long) places[0] * places[1] * places[2] < count) {
            int widest = 0;
            for (int axis = 1; axis < Columns.AXES; axis++) {
                if (size.get(axis) * places[widest] > size.get(widest) * places[axis]) {
                    widest = axis;
                }
            }
            places[widest]++;
        }
        return places;
    }

    double topSpeed() {
        return velocity.length()
                + spread.length()
                + Math.max(Math.abs(speed.preciseMin()), Math.abs(speed.preciseMax()));
    }

    /** Initialises a particle, whose id is already set, as number {@code ordinal} of its birth group. */
    public void spawn(Body body, Batch batch, int ordinal, long step, Draws draws) {
        double[] p = body.values;
        draws.draw(batch.emitter(), AIM_BLOCK, body.id, step);
        double drop = draws.uniform(0) * opening;
        double ring = Math.sqrt(drop * (2 - drop));
        double half = draws.signed(1) * RIGHT_ANGLE;
        double sine = sine(half);
        double cosine = sine(RIGHT_ANGLE - Math.abs(half));
        double a = ring * fma(cosine, cosine, -(sine * sine));
        double b = ring * (2 * sine * cosine);
        double dx = Vec.dot(a, b, 1 - drop, side.x(), front.x(), axis.x());
        double dy = Vec.dot(a, b, 1 - drop, side.y(), front.y(), axis.y());
        double dz = Vec.dot(a, b, 1 - drop, side.z(), front.z(), axis.z());
        double pace = draws.from(speed, 2);

        draws.draw(batch.emitter(), PLACE_BLOCK, body.id, step);
        if (kind == BALL) {
            // The largest of three uniform numbers is distributed as the cube root of one.
            double reach = Math.max(draws.uniform(0), Math.max(draws.uniform(1), draws.uniform(2)));
            place(p, batch, reach * dx, reach * dy, reach * dz);
        } else if (kind == LATTICE) {
            int index = ordinal % burst;
            int row = index / across;
            place(p, batch, centre(index % across, across), centre(row / deep, up), centre(row % deep, deep));
        } else {
            place(p, batch, draws.uniform(0) - 0.5, draws.uniform(1) - 0.5, draws.uniform(2) - 0.5);
        }

        draws.draw(batch.emitter(), SPREAD_BLOCK, body.id, step);
        p[3] = fma(draws.signed(0), spread.x(), fma(pace, dx, velocity.x()));
        p[4] = fma(draws.signed(1), spread.y(), fma(pace, dy, velocity.y()));
        p[5] = fma(draws.signed(2), spread.z(), fma(pace, dz, velocity.z()));

        for (int i = 0; i < attributes.size(); i++) {
            if (i % 4 == 0) {
                draws.draw(batch.emitter(), ATTRIBUTE_BLOCK + i / 4, body.id, step);
            }
            p[Columns.MOTION + i] = draws.from(attributes.get(i), i % 4);
        }
    }

    private void place(double[] p, Batch batch, double x, double y, double z) {
        p[0] = fma(x, size.x(), batch.origin().x());
        p[1] = fma(y, size.y(), batch.origin().y());
        p[2] = fma(z, size.z(), batch.origin().z());
    }

    private static double centre(int place, int places) {
        return (place + 0.5) / places - 0.5;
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
