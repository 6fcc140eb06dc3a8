package dev.lockstep.particles.draw;

import static dev.lockstep.particles.draw.DrawSettings.FIRST_INDEX;
import static dev.lockstep.particles.draw.DrawSettings.HUES;
import static dev.lockstep.particles.draw.DrawSettings.LIGHT_LEVELS;
import static dev.lockstep.particles.draw.DrawSettings.WEIGHT;
import static dev.lockstep.particles.draw.DrawSettings.WEIGHT_SHIFT;

import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Draws particles on the CPU. {@code draw.cu} does the same arithmetic, so a change here needs the same change there.
 */
final class CpuParticleCanvas {
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int PARTICLES_PER_TASK = 1 << 12;

    /** Pixels are resolved in runs of 2^RUN_BITS, so that runs which no particle has touched can be skipped. */
    private static final int RUN_BITS = 5;

    private static final int RUNS_PER_TASK = 1 << 11;

    private final Workers workers;

    /** The accumulation buffer, with one word for each pixel. It is all 0 between frames. */
    private long[] cells = {};

    private boolean[] touched = {};
    private byte[] pixels = {};

    CpuParticleCanvas(Workers workers) {
        this.workers = workers;
    }

    MemorySegment draw(DrawSettings settings, ParticleStorage particles, int count) {
        int runs = Math.ceilDiv(settings.projection().pixels(), 1 << RUN_BITS);
        if (touched.length != runs) {
            touched = new boolean[runs];
            cells = new long[runs << RUN_BITS];
            pixels = new byte[runs << RUN_BITS];
        }
        workers.forEach(Math.ceilDiv(count, PARTICLES_PER_TASK), (_, task) -> {
            int first = task * PARTICLES_PER_TASK;
            for (int slot = first; slot < Math.min(count, first + PARTICLES_PER_TASK); slot++) {
                rasterise(settings, particles, slot);
            }
        });
        int[] thresholds = settings.thresholds();
        workers.forEach(Math.ceilDiv(runs, RUNS_PER_TASK), (_, task) -> {
            int end = Math.min(runs, (task + 1) * RUNS_PER_TASK);
            Arrays.fill(pixels, (task * RUNS_PER_TASK) << RUN_BITS, end << RUN_BITS, (byte) 0);
            for (int run = task * RUNS_PER_TASK; run < end; run++) {
                if (touched[run]) {
                    touched[run] = false;
                    resolvePixels(run, settings.solid(), thresholds);
                }
            }
        });
        return MemorySegment.ofArray(pixels).asSlice(0, settings.projection().pixels());
    }

    private void rasterise(DrawSettings settings, ParticleStorage particles, int slot) {
        Projection projection = settings.projection();
        double px = particles.get(ParticleColumns.X, slot);
        double py = particles.get(ParticleColumns.X + 1, slot);
        double pz = particles.get(ParticleColumns.X + 2, slot);
        float depth = projection.depth(px, py, pz);
        float scale = projection.focal() / depth;
        float x = projection.column(px, py, pz, scale);
        float y = projection.row(px, py, pz, scale);
        float r = Math.min(settings.radius() * scale, settings.maxPixelRadius());
        float margin = r < DrawSettings.MIN_DISC_RADIUS ? 0 : r;
        if (!(depth > projection.near() + settings.radius()
                && x >= -margin
                && x < projection.width() + margin
                && y >= -margin
                && y < projection.height() + margin)) {
            return;
        }
        int hue = hue(settings.hueMapping(), particles, slot);
        if (margin == 0) {
            put(settings, ((int) y) * projection.width() + (int) x, hue, depth, 0, 0, 1);
            return;
        }
        float inverse = 1 / r;
        for (int row = Math.max(0, (int) (y - r)); row <= Math.min(projection.height() - 1, (int) (y + r)); row++) {
            float v = (row + 0.5f - y) * inverse;
            for (int column = Math.max(0, (int) (x - r));
                    column <= Math.min(projection.width() - 1, (int) (x + r));
                    column++) {
                float u = (column + 0.5f - x) * inverse;
                float zSquared = 1 - u * u - v * v;
                if (zSquared > 0) {
                    put(settings, row * projection.width() + column, hue, depth, u, v, zSquared);
                }
            }
        }
    }

    private static int hue(DrawSettings.HueMapping hueMapping, ParticleStorage particles, int slot) {
        float value;
        if (hueMapping.column() == ParticleColumns.ABSENT) {
            float vx = (float) particles.get(ParticleColumns.VX, slot);
            float vy = (float) particles.get(ParticleColumns.VX + 1, slot);
            float vz = (float) particles.get(ParticleColumns.VX + 2, slot);
            value = (float) Math.sqrt(vx * vx + vy * vy + vz * vz);
        } else {
            value = (float) particles.get(hueMapping.column(), slot);
        }
        float divisor = hueMapping.divisorColumn() == ParticleColumns.ABSENT
                ? Float.POSITIVE_INFINITY
                : (float) particles.get(hueMapping.divisorColumn(), slot);
        float fraction = divisor <= Float.MAX_VALUE ? value / divisor : (value - hueMapping.low()) * hueMapping.scale();
        return fraction >= 1 ? HUES - 1 : fraction > 0 ? Math.min(HUES - 1, (int) (fraction * HUES)) : 0;
    }

    /** Draws the point (u, v) of a disc of radius 1, where {@code zSquared} is 1 − u² − v². */
    private void put(DrawSettings settings, int pixel, int hue, float depth, float u, float v, float zSquared) {
        touched[pixel >> RUN_BITS] = true;
        if (!settings.solid()) {
            long weight = 1L + (int) (zSquared * (WEIGHT - 1));
            CELL.getAndAdd(cells, pixel, weight << WEIGHT_SHIFT | weight * hue);
            return;
        }
        float height = (float) Math.sqrt(zSquared);
        float lit = 0.75f * height - 0.4f * u - 0.5f * v;
        int light = lit > 0
                ? Math.min(LIGHT_LEVELS - 1, (int) ((0.5f * lit + 0.5f * lit * lit) * (LIGHT_LEVELS - 0.5f)))
                : 0;
        long nearness = (long) Integer.MAX_VALUE - Float.floatToRawIntBits(depth - settings.radius() * height);
        long key = nearness << Byte.SIZE | (FIRST_INDEX + hue * LIGHT_LEVELS + light);
        long seen = cells[pixel];
        while (seen < key && !CELL.weakCompareAndSetPlain(cells, pixel, seen, key)) {
            seen = (long) CELL.getVolatile(cells, pixel);
        }
    }

    private void resolvePixels(int run, boolean solid, int[] thresholds) {
        for (int i = run << RUN_BITS; i < (run + 1) << RUN_BITS; i++) {
            long cell = cells[i];
            if (cell != 0) {
                cells[i] = 0;
                pixels[i] = (byte) (solid ? cell : spriteIndex(cell, thresholds));
            }
        }
    }

    private static int spriteIndex(long cell, int[] thresholds) {
        long weight = Math.max(1, cell >>> WEIGHT_SHIFT);
        int hue = Math.min(HUES - 1, (int) ((float) (cell & ((1L << WEIGHT_SHIFT) - 1)) / (float) weight + 0.5f));
        int light = 0;
        for (int threshold : thresholds) {
            light += (int) ((threshold - 1 - weight) >>> (Long.SIZE - 1));
        }
        return FIRST_INDEX + hue * LIGHT_LEVELS + light;
    }
}
