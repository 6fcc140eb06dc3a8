package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.physics.Grid;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Span;
import dev.lockstep.particles.physics.Spring;
import dev.lockstep.particles.physics.Vectors;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Contacts through the grid. Each step sorts a copy of the motion by bucket. A particle then finds those that it touches
 * in the 27 cells round its own, and takes their pushes in the order of their slots, which is that of their ids.
 */
final class Contacts {
    private static final int WORDS = Columns.MOTION + 1;

    /** As many as one array holds. */
    static final int MAX_PARTICLES = Integer.MAX_VALUE / WORDS - 1;

    private static final int CHUNK = 512;

    /** A particle itself, the most that it may touch, and one too many. */
    private static final int FOUND = Spring.MAX_CONTACTS + 2;

    private final Spring spring;
    private final Grid grid;
    private final Span[] spans;
    private final Storage storage;
    private final Workers workers;
    private final int mass;

    /** Where each bucket starts in the sorted copy. One more entry ends the last. */
    private final int[] starts;

    /** For each slot, first its bucket and then its place in the sorted copy. */
    private final int[] places;

    /** For each place, a particle's motion and then the bits of its slot. Together they cost one cache miss, not seven. */
    private final float[] sorted;

    Contacts(Plan plan, Spring spring, Storage storage, Workers workers) {
        this.spring = spring;
        this.grid = Grid.of(plan, spring);
        this.spans = plan.spans().toArray(Span[]::new);
        this.storage = storage;
        this.workers = workers;
        mass = plan.columns().of(Particle.MASS);
        starts = new int[grid.buckets() + 1];
        places = new int[plan.capacity()];
        sorted = new float[WORDS * plan.capacity()];
    }

    /** Changes the velocities. Returns the least id with too many contacts, or {@link Fault#NONE}. */
    long collide(int count) {
        sort(count);
        var crowded = new AtomicBoolean();
        workers.forEach(Math.ceilDiv(count, CHUNK), (_, chunk) -> {
            if (crowded.get()) {
                return;
            }
            long[] found = new long[FOUND];
            for (int place = chunk * CHUNK; place < Math.min(count, (chunk + 1) * CHUNK); place++) {
                int touching = find(place, found);
                if (touching == FOUND) {
                    crowded.set(true);
                    return;
                }
                if (touching > 1) {
                    order(found, touching);
                    push(place, found, touching);
                }
            }
        });
        return crowded.get() ? firstCrowded() : Fault.NONE;
    }

    /**
     * A search beside a crowd may pass all of it. Few particles can be there without being crowded themselves, so stopping
     * at the first that is keeps the cost linear.
     */
    private long firstCrowded() {
        long[] found = new long[FOUND];
        int slot = 0;
        while (find(places[slot], found) < FOUND) {
            slot++;
        }
        return storage.id(slot);
    }

    private void sort(int count) {
        int chunks = Math.ceilDiv(count, CHUNK);
        workers.forEach(chunks, (_, chunk) -> {
            for (int slot = chunk * CHUNK; slot < Math.min(count, (chunk + 1) * CHUNK); slot++) {
                places[slot] = grid.bucketAt(storage.get(0, slot), storage.get(1, slot), storage.get(2, slot));
            }
        });
        Arrays.fill(starts, 0);
        for (int slot = 0; slot < count; slot++) {
            starts[places[slot]]++;
        }
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        for (int slot = 0; slot < count; slot++) {
            places[slot] = --starts[places[slot]];
        }
        workers.forEach(chunks, (_, chunk) -> {
            for (int slot = chunk * CHUNK; slot < Math.min(count, (chunk + 1) * CHUNK); slot++) {
                int at = WORDS * places[slot];
                for (int column = 0; column < Columns.MOTION; column++) {
                    sorted[at + column] = storage.get(column, slot);
                }
                sorted[at + Columns.MOTION] = Float.intBitsToFloat(slot);
            }
        });
    }

    private float value(int column, int place) {
        return sorted[WORDS * place + column];
    }

    private int slotAt(int place) {
        return Float.floatToRawIntBits(value(Columns.MOTION, place));
    }

    /** Lists the places that a particle touches, with its own, and stops at one too many. */
    private int find(int place, long[] found) {
        int cellX = grid.x().cell(value(0, place));
        int cellY = grid.y().cell(value(1, place));
        int cellZ = grid.z().cell(value(2, place));
        boolean seam =
                grid.x().atSeam(cellX) || grid.y().atSeam(cellY) || grid.z().atSeam(cellZ);
        int touching = 0;
        for (int row = 0; row < 9; row++) {
            int y = grid.y().beside(cellY, row % 3 - 1);
            int z = grid.z().beside(cellZ, row / 3 - 1);
            int first = grid.bucket(cellX - 1, y, z);
            if (!seam && first + 3 <= grid.buckets()) {
                touching = search(place, starts[first], starts[first + 3], found, touching);
                continue;
            }
            for (int offset = -1; offset <= 1; offset++) {
                int bucket = grid.bucket(grid.x().beside(cellX, offset), y, z);
                touching = searchAcrossSeams(place, starts[bucket], starts[bucket + 1], found, touching);
            }
        }
        return touching;
    }

    private int search(int place, int from, int to, long[] found, int before) {
        float atX = value(0, place);
        float atY = value(1, place);
        float atZ = value(2, place);
        int reach = Float.floatToRawIntBits(spring.diameter() * spring.diameter());
        int touching = before;
        for (int other = from; other < to && touching < found.length; other++) {
            // No branch, because none could be predicted. Squares are ordered as their bits are.
            float square = Vectors.square(atX - value(0, other), atY - value(1, other), atZ - value(2, other));
            found[touching] = other;
            touching += (Float.floatToRawIntBits(square) - reach) >>> 31;
        }
        return touching;
    }

    private int searchAcrossSeams(int place, int from, int to, long[] found, int before) {
        int touching = before;
        for (int other = from; other < to && touching < found.length; other++) {
            float square = Vectors.square(offset(0, place, other), offset(1, place, other), offset(2, place, other));
            if (spring.touches(square)) {
                found[touching++] = other;
            }
        }
        return touching;
    }

    /** Turns places into keys, each a slot above its place, in rising order. */
    private void order(long[] found, int touching) {
        for (int i = 0; i < touching; i++) {
            long key = (long) slotAt((int) found[i]) << Integer.SIZE | found[i];
            int j = i;
            for (; j > 0 && found[j - 1] > key; j--) {
                found[j] = found[j - 1];
            }
            found[j] = key;
        }
    }

    private void push(int place, long[] found, int touching) {
        int slot = slotAt(place);
        float vx = value(3, place);
        float vy = value(4, place);
        float vz = value(5, place);
        for (int i = 0; i < touching; i++) {
            int other = (int) found[i];
            if (other == place) {
                continue;
            }
            float dx = offset(0, place, other);
            float dy = offset(1, place, other);
            float dz = offset(2, place, other);
            float parting =
                    Vectors.dot(dx, dy, dz, offset(3, place, other), offset(4, place, other), offset(5, place, other));
            float scale = spring.push(Vectors.square(dx, dy, dz), parting, share(slot, slotAt(other)));
            vx = fma(scale, dx, vx);
            vy = fma(scale, dy, vy);
            vz = fma(scale, dz, vz);
        }
        storage.set(3, slot, vx);
        storage.set(4, slot, vy);
        storage.set(5, slot, vz);
    }

    private float share(int slot, int other) {
        if (mass == Columns.ABSENT) {
            return 0.5f;
        }
        float others = storage.get(mass, other);
        return others / (storage.get(mass, slot) + others);
    }

    private float offset(int column, int place, int other) {
        float difference = value(column, place) - value(column, other);
        return column < spans.length ? spans[column].nearest(difference) : difference;
    }
}
