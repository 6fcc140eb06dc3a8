package dev.lockstep.particles.draw;

import static dev.lockstep.particles.draw.Shot.FIRST_INDEX;
import static dev.lockstep.particles.draw.Shot.HUES;
import static dev.lockstep.particles.draw.Shot.LIGHTS;
import static dev.lockstep.particles.draw.Shot.WEIGHT;
import static dev.lockstep.particles.draw.Shot.WEIGHT_SHIFT;

import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Draws particles on the CPU. {@code draw.cu} does the same arithmetic, so a change here needs the same change there.
 */
final class HostFilm {
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int PARTICLES_IN_A_TASK = 1 << 12;

    /** Pixels are resolved in runs of 2^RUN_BITS, so that runs which no particle has touched can be skipped. */
    private static final int RUN_BITS = 5;

    private static final int RUNS_IN_A_TASK = 1 << 11;

    private final Workers workers;

    /** The accumulation buffer, with one word for each pixel. It is all 0 between frames. */
    private long[] cells = {};

    private boolean[] touched = {};
    private byte[] pixels = {};

    HostFilm(Workers workers) {
        this.workers = workers;
    }

    MemorySegment draw(Shot shot, Storage particles, int count) {
        int runs = Math.ceilDiv(shot.lens().pixels(), 1 << RUN_BITS);
        if (touched.length != runs) {
            touched = new boolean[runs];
            cells = new long[runs << RUN_BITS];
            pixels = new byte[runs << RUN_BITS];
        }
        workers.forEach(Math.ceilDiv(count, PARTICLES_IN_A_TASK), (_, task) -> {
            int first = task * PARTICLES_IN_A_TASK;
            for (int slot = first; slot < Math.min(count, first + PARTICLES_IN_A_TASK); slot++) {
                expose(shot, particles, slot);
            }
        });
        int[] thresholds = shot.thresholds();
        workers.forEach(Math.ceilDiv(runs, RUNS_IN_A_TASK), (_, task) -> {
            int end = Math.min(runs, (task + 1) * RUNS_IN_A_TASK);
            Arrays.fill(pixels, (task * RUNS_IN_A_TASK) << RUN_BITS, end << RUN_BITS, (byte) 0);
            for (int run = task * RUNS_IN_A_TASK; run < end; run++) {
                if (touched[run]) {
                    touched[run] = false;
                    develop(run, shot.solid(), thresholds);
                }
            }
        });
        return MemorySegment.ofArray(pixels).asSlice(0, shot.lens().pixels());
    }

    private void expose(Shot shot, Storage particles, int slot) {
        Lens lens = shot.lens();
        double px = particles.get(Columns.X, slot);
        double py = particles.get(Columns.X + 1, slot);
        double pz = particles.get(Columns.X + 2, slot);
        float depth = lens.depth(px, py, pz);
        float scale = lens.focal() / depth;
        float x = lens.column(px, py, pz, scale);
        float y = lens.row(px, py, pz, scale);
        float r = Math.min(shot.radius() * scale, shot.widest());
        float reach = r < Shot.SMALLEST_DISC ? 0 : r;
        if (!(depth > lens.near() + shot.radius()
                && x >= -reach
                && x < lens.width() + reach
                && y >= -reach
                && y < lens.height() + reach)) {
            return;
        }
        int hue = hue(shot.tint(), particles, slot);
        if (reach == 0) {
            put(shot, ((int) y) * lens.width() + (int) x, hue, depth, 0, 0, 1);
            return;
        }
        float inverse = 1 / r;
        for (int row = Math.max(0, (int) (y - r)); row <= Math.min(lens.height() - 1, (int) (y + r)); row++) {
            float v = (row + 0.5f - y) * inverse;
            for (int column = Math.max(0, (int) (x - r));
                    column <= Math.min(lens.width() - 1, (int) (x + r));
                    column++) {
                float u = (column + 0.5f - x) * inverse;
                float rest = 1 - u * u - v * v;
                if (rest > 0) {
                    put(shot, row * lens.width() + column, hue, depth, u, v, rest);
                }
            }
        }
    }

    private static int hue(Shot.Tint tint, Storage particles, int slot) {
        float value;
        if (tint.column() == Columns.ABSENT) {
            float vx = (float) particles.get(Columns.VX, slot);
            float vy = (float) particles.get(Columns.VX + 1, slot);
            float vz = (float) particles.get(Columns.VX + 2, slot);
            value = (float) Math.sqrt(vx * vx + vy * vy + vz * vz);
        } else {
            value = (float) particles.get(tint.column(), slot);
        }
        float whole =
                tint.whole() == Columns.ABSENT ? Float.POSITIVE_INFINITY : (float) particles.get(tint.whole(), slot);
        float share = whole <= Float.MAX_VALUE ? value / whole : (value - tint.low()) * tint.scale();
        return share >= 1 ? HUES - 1 : share > 0 ? Math.min(HUES - 1, (int) (share * HUES)) : 0;
    }

    /** Draws the point (u, v) of a disc of radius 1, where {@code zSquared} is 1 − u² − v². */
    private void put(Shot shot, int pixel, int hue, float depth, float u, float v, float rest) {
        touched[pixel >> RUN_BITS] = true;
        if (!shot.solid()) {
            long weight = 1L + (int) (rest * (WEIGHT - 1));
            CELL.getAndAdd(cells, pixel, weight << WEIGHT_SHIFT | weight * hue);
            return;
        }
        float height = (float) Math.sqrt(rest);
        float lit = 0.75f * height - 0.4f * u - 0.5f * v;
        int light = lit > 0 ? Math.min(LIGHTS - 1, (int) ((0.5f * lit + 0.5f * lit * lit) * (LIGHTS - 0.5f))) : 0;
        long nearness = (long) Integer.MAX_VALUE - Float.floatToRawIntBits(depth - shot.radius() * height);
        long key = nearness << Byte.SIZE | (FIRST_INDEX + hue * LIGHTS + light);
        long seen = cells[pixel];
        while (seen < key && !CELL.weakCompareAndSetPlain(cells, pixel, seen, key)) {
            seen = (long) CELL.getVolatile(cells, pixel);
        }
    }

    private void develop(int run, boolean solid, int[] thresholds) {
        for (int i = run << RUN_BITS; i < (run + 1) << RUN_BITS; i++) {
            long cell = cells[i];
            if (cell != 0) {
                cells[i] = 0;
                pixels[i] = (byte) (solid ? cell : glow(cell, thresholds));
            }
        }
    }

    private static int glow(long cell, int[] thresholds) {
        long weight = Math.max(1, cell >>> WEIGHT_SHIFT);
        int hue = Math.min(HUES - 1, (int) ((float) (cell & ((1L << WEIGHT_SHIFT) - 1)) / (float) weight + 0.5f));
        int light = 0;
        for (int threshold : thresholds) {
            light += (int) ((threshold - 1 - weight) >>> (Long.SIZE - 1));
        }
        return FIRST_INDEX + hue * LIGHTS + light;
    }
}
