package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Shape;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Placement;
import java.util.List;
import java.util.Map;

/**
 * An emitter with its constants worked out. The twin of births.cuh.
 *
 * @param size a box's or a lattice's size, or a ball's radius on each axis
 * @param across with {@code up}, how many places a lattice has along x and y; {@code deep} is along z
 * @param opening one minus the cosine of the widest angle from the axis
 * @param side with {@code front}, the unit vectors at right angles to the axis
 * @param attributes the range of each attribute, by column
 */
public record Nozzle(
        int kind,
        Vec3 size,
        int across,
        int up,
        int deep,
        float opening,
        Vec3 axis,
        Vec3 side,
        Vec3 front,
        Vec3 velocity,
        Vec3 spread,
        Range speed,
        List<Range> attributes) {
    private static final int BOX = 0;
    private static final int LATTICE = 1;
    private static final int BALL = 2;

    private static final int PLACE_BLOCK = 0;
    private static final int AIM_BLOCK = 1;
    private static final int SPREAD_BLOCK = 2;
    private static final int ATTRIBUTE_BLOCK = 3;

    static Nozzle of(Emitter emitter, Columns columns, Map<String, Float> defaults) {
        int kind = BOX;
        Vec3 size = Vec3.ZERO;
        Vec3 axis = new Vec3(0, 1, 0);
        float opening = 2;
        int[] places = {1, 1, 1};
        switch (emitter.shape()) {
            case Shape.Point _ -> {}
            case Shape.Box box -> size = box.size();
            case Shape.Lattice lattice -> {
                kind = LATTICE;
                size = lattice.size();
                places = places(Vectors.array(size), Math.min(emitter.burst(), Placement.MAX_CAPACITY));
            }
            case Shape.Sphere(float radius) -> {
                kind = BALL;
                size = new Vec3(radius, radius, radius);
            }
            case Shape.Cone cone -> {
                axis = Vectors.unit(cone.axis());
                opening = (float) (1 - StrictMath.cos(Math.toRadians(cone.angle())));
            }
        }
        Vec3 side = Vectors.unit(Vectors.cross(axis, Math.abs(axis.x()) < 0.5 ? new Vec3(1, 0, 0) : new Vec3(0, 1, 0)));
        List<Range> ranges = columns.attributes().stream()
                .map(name -> emitter.attributes()
                        .getOrDefault(name, Range.of(defaults.getOrDefault(name, Attributes.fallback(name)))))
                .toList();
        return new Nozzle(
                kind,
                size,
                places[0],
                places[1],
                places[2],
                opening,
                axis,
                side,
                Vectors.cross(axis, side),
                emitter.velocity(),
                emitter.spread(),
                emitter.speed(),
                ranges);
    }

    /** Adds a layer across the axis with the widest spacing, until there is a place for every particle. */
    private static int[] places(float[] size, long count) {
        int[] places = {1, 1, 1};
        while ((long) places[0] * places[1] * places[2] < count) {
            int widest = 0;
            for (int axis = 1; axis < Columns.AXES; axis++) {
                if ((double) size[axis] * places[widest] > (double) size[widest] * places[axis]) {
                    widest = axis;
                }
            }
            places[widest]++;
        }
        return places;
    }

    /** Fills in a body, whose id is set, as the batch's particle number {@code ordinal}. */
    public void spawn(Body body, Batch batch, int ordinal, long step, Draws draws) {
        float[] p = body.values;
        draws.draw(batch.emitter(), AIM_BLOCK, body.id, step);
        float drop = draws.uniform(0) * opening;
        float ring = Vectors.sqrt(drop * (2 - drop));
        float half = draws.signed(1) * 1.5707964f;
        float sine = sine(half);
        float cosine = sine(1.5707964f - Math.abs(half));
        float a = ring * fma(cosine, cosine, -(sine * sine));
        float b = ring * (2 * sine * cosine);
        float dx = Vectors.dot(a, b, 1 - drop, side.x(), front.x(), axis.x());
        float dy = Vectors.dot(a, b, 1 - drop, side.y(), front.y(), axis.y());
        float dz = Vectors.dot(a, b, 1 - drop, side.z(), front.z(), axis.z());
        float pace = draws.from(speed, 2);

        draws.draw(batch.emitter(), PLACE_BLOCK, body.id, step);
        if (kind == BALL) {
            // The largest of three uniform numbers is distributed as the cube root of one.
            float reach = Math.max(draws.uniform(0), Math.max(draws.uniform(1), draws.uniform(2)));
            place(p, batch, reach * dx, reach * dy, reach * dz);
        } else if (kind == LATTICE) {
            int row = ordinal / across;
            place(p, batch, centre(ordinal % across, across), centre(row / deep, up), centre(row % deep, deep));
        } else {
            place(p, batch, draws.uniform(0) - 0.5f, draws.uniform(1) - 0.5f, draws.uniform(2) - 0.5f);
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

    private void place(float[] p, Batch batch, float x, float y, float z) {
        p[0] = fma(x, size.x(), batch.origin().x());
        p[1] = fma(y, size.y(), batch.origin().y());
        p[2] = fma(z, size.z(), batch.origin().z());
    }

    private static float centre(int place, int places) {
        return ((float) place + 0.5f) / (float) places - 0.5f;
    }

    /** Taylor's series, which is within 2e-7 up to a right angle. */
    private static float sine(float x) {
        float xx = x * x;
        float tail = fma(fma(-1f / 39916800, xx, 1f / 362880), xx, -1f / 5040);
        return x * fma(fma(fma(tail, xx, 1f / 120), xx, -1f / 6), xx, 1f);
    }
}
