package dev.lockstep.particles.state;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.SceneException;
import dev.lockstep.runtime.host.HostMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.stream.IntStream;

/**
 * Holds particles in one allocation of host memory, which starts as zeros. A particle's index in the storage is called
 * its slot.
 */
public final class ParticleStorage implements AutoCloseable {
    private static final int CACHE_LINE = 64;

    private final StorageMap storageMap;
    private final Arena arena;
    private final MemorySegment memory;
    private final long[] starts;
    private final long stride;
    private final int idColumn;

    @SuppressWarnings("MustBeClosedChecker") // close() closes the arena.
    public ParticleStorage(StorageMap storageMap) {
        HostMemory.require("a system of " + storageMap.capacity() + " particles", storageMap.bytes(), Long.MAX_VALUE);
        this.storageMap = storageMap;
        this.arena = Arena.ofShared();
        this.memory = arena.allocate(storageMap.bytes(), CACHE_LINE);
        this.starts = IntStream.range(0, columns().count())
                .mapToLong(column -> storageMap.offset(column, 0))
                .toArray();
        this.stride = storageMap.stride();
        this.idColumn = columns().ids() ? columns().doubles() : ParticleColumns.ABSENT;
    }

    public StorageMap storageMap() {
        return storageMap;
    }

    public ParticleColumns columns() {
        return storageMap.columns();
    }

    public int capacity() {
        return storageMap.capacity();
    }

    /** Returns the whole allocation, for loops that compute their own offsets. */
    public MemorySegment memory() {
        return memory;
    }

    /** Returns the memory of the first {@code slots} elements of a group. */
    public MemorySegment group(int group, int slots) {
        return memory.asSlice(storageMap.groupOffset(group), slots * stride);
    }

    public long word(int column, int slot) {
        return memory.get(JAVA_LONG, starts[column] + slot * stride);
    }

    public void setWord(int column, int slot, long word) {
        memory.set(JAVA_LONG, starts[column] + slot * stride, word);
    }

    public double get(int column, int slot) {
        return memory.get(JAVA_DOUBLE, starts[column] + slot * stride);
    }

    public void set(int column, int slot, double value) {
        memory.set(JAVA_DOUBLE, starts[column] + slot * stride, value);
    }

    public long id(int slot) {
        return idColumn == ParticleColumns.ABSENT ? slot : word(idColumn, slot);
    }

    /** Sets a particle's id, or does nothing if ids are not stored. */
    public void setId(int slot, long id) {
        if (idColumn != ParticleColumns.ABSENT) {
            setWord(idColumn, slot, id);
        }
    }

    /** Copies part of a column to the start of an array. */
    public void read(int column, int slot, double[] to, int count) {
        if (stride == Double.BYTES) {
            MemorySegment.copy(memory, JAVA_DOUBLE, starts[column] + slot * stride, to, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            to[i] = get(column, slot + i);
        }
    }

    /** Copies the start of an array into a column. */
    public void write(int column, int slot, double[] from, int count) {
        if (stride == Double.BYTES) {
            MemorySegment.copy(from, 0, memory, JAVA_DOUBLE, starts[column] + slot * stride, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            set(column, slot + i, from[i]);
        }
    }

    /** Moves consecutive elements within one group. The source and the destination may overlap. */
    public void move(int group, int from, int to, int count) {
        long start = storageMap.groupOffset(group);
        MemorySegment.copy(memory, start + from * stride, memory, start + to * stride, count * stride);
    }

    /** Copies the first {@code count} particles to a storage with the same columns and layout. */
    public void copyTo(ParticleStorage other, int count) {
        for (int group = 0; group < storageMap.groups(); group++) {
            other.group(group, count).copyFrom(group(group, count));
        }
    }

    public Particle particle(int slot) {
        var attributes = new LinkedHashMap<String, Double>();
        for (int column = ParticleColumns.MOTION; column < columns().doubles(); column++) {
            attributes.put(columns().name(column), get(column, slot));
        }
        return new Particle(
                id(slot),
                vector(ParticleColumns.X, slot).checked(),
                vector(ParticleColumns.VX, slot).checked(),
                attributes);
    }

    /** Writes a particle. Attributes that it lacks keep their values, and those that have no column are refused. */
    public void set(int slot, Particle particle) {
        setId(slot, particle.id());
        setVector(ParticleColumns.X, slot, Vec.of(particle.position()));
        setVector(ParticleColumns.VX, slot, Vec.of(particle.velocity()));
        particle.preciseAttributes().forEach((name, value) -> {
            int column = columns().of(name);
            if (column == ParticleColumns.ABSENT) {
                throw new SceneException("the scene has no attribute " + name + ": declare it there");
            }
            set(column, slot, value);
        });
    }

    /** Reads three consecutive columns as a vector. */
    public Vec vector(int column, int slot) {
        return new Vec(get(column, slot), get(column + 1, slot), get(column + 2, slot));
    }

    public void setVector(int column, int slot, Vec vector) {
        set(column, slot, vector.x());
        set(column + 1, slot, vector.y());
        set(column + 2, slot, vector.z());
    }

    @Override
    public void close() {
        if (arena.scope().isAlive()) {
            arena.close();
        }
    }
}
