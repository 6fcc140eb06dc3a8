package dev.lockstep.particles.state;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.SceneException;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.HostMemory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Collects particles that arrive in any order into a storage that grows as needed. */
public final class ParticleCollector implements AutoCloseable {
    private ParticleStorage storage;
    private int count;

    public ParticleCollector(List<String> attributes) {
        storage = new ParticleStorage(new StorageMap(new ParticleColumns(attributes, true), Layout.SOA, 1 << 10));
    }

    /** Adds a particle, given its values indexed by column. */
    public void add(long id, double[] values) {
        if (count == storage.capacity()) {
            if (count == StorageMap.MAX_CAPACITY) {
                throw new UnavailableException("at most " + count + " particles fit in a simulation");
            }
            int grown = (int) Math.min(StorageMap.MAX_CAPACITY, count + count / 2L);
            try (ParticleStorage full = storage) {
                storage = new ParticleStorage(full.storageMap().withCapacity(grown));
                full.copyTo(storage, count);
            }
        }
        storage.setId(count, id);
        for (int column = 0; column < values.length; column++) {
            storage.set(column, count, values[column]);
        }
        count++;
    }

    /**
     * Returns a new state with the particles sorted by id. If the ids are 0, 1, 2 and so on, they are stored only if
     * {@code keepIds} is true.
     */
    public RunState finish(boolean keepIds, Labels labels) {
        HostMemory.requireHeap("sorting " + count + " particles", (long) count * Long.BYTES);
        long[] ids = IntStream.range(0, count).mapToLong(storage::id).toArray();
        Arrays.sort(ids);
        for (int i = 1; i < count; i++) {
            if (ids[i] == ids[i - 1]) {
                throw new SceneException("two particles have the id " + ids[i]);
            }
        }
        boolean dense = count == 0 || ids[count - 1] == count - 1;
        var columns = new ParticleColumns(storage.columns().attributes(), keepIds || !dense);
        var sorted = new ParticleStorage(new StorageMap(columns, Layout.SOA, count));
        for (int slot = 0; slot < count; slot++) {
            long id = storage.id(slot);
            int place = dense ? (int) id : Arrays.binarySearch(ids, id);
            sorted.setId(place, id);
            for (int column = 0; column < columns.doubles(); column++) {
                sorted.setWord(column, place, storage.word(column, slot));
            }
        }
        return RunState.withoutRun(sorted, count, labels);
    }

    @Override
    public void close() {
        storage.close();
    }
}
