package dev.lockstep.particles.engine.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.draw.DrawSettings;
import dev.lockstep.particles.draw.ParticleCanvas;
import dev.lockstep.particles.engine.CollisionStepper;
import dev.lockstep.particles.engine.ParticleEngine;
import dev.lockstep.particles.engine.StepFailure;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.plan.BirthGroup;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.plan.StepBatch;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the particles on a GPU. Without collisions, a batch of steps is a single kernel that creates particles, steps
 * them and compacts the survivors. The host uploads the batch's birth groups, and reads back 16 bytes.
 */
public final class GpuParticleEngine implements ParticleEngine {
    private static final int THREADS = SceneKernelSource.THREADS;
    private static final int BIRTH_GROUP_BYTES = 40;

    /** The maximum number of blocks for a kernel that reduces over all particles. */
    static final int REDUCING_BLOCKS = 1 << 12;

    /** The byte offsets of the fields of {@code Status} in particle.cuh. */
    private static final long FAILURE = 0;

    private static final long TOTAL = 8;
    private static final int STATUS_BYTES = 16;

    private final Gpu gpu;
    private final SimulationPlan plan;
    private final StorageMap storageMap;
    private final LaunchLimit limit;
    private final int tileSize;
    private final Kernel step;
    private final Kernel digest;
    private final GpuResources resources = new GpuResources();
    private final Stream stream;
    private final DeviceBuffer particles;
    private final DeviceBuffer status;
    private final DeviceBuffer birthGroups;
    private final DeviceBuffer scanState;
    private final MemorySegment staging;
    private final @Nullable CollisionStepper balls;
    private int count;

    public GpuParticleEngine(Gpu gpu, SimulationPlan plan, Layout layout) {
        this(gpu, plan, layout, LaunchLimit.of(gpu));
    }

    GpuParticleEngine(Gpu gpu, SimulationPlan plan, Layout layout, LaunchLimit limit) {
        this.gpu = gpu;
        this.limit = limit;
        this.plan = plan;
        storageMap = new StorageMap(plan.columns(), layout, plan.capacity());
        tileSize = THREADS * SceneKernelSource.items(plan);
        long scanStateBytes = scanStateBytes(plan.hasLifetimes() ? Math.ceilDiv(plan.capacity(), tileSize) : 0);
        long birthGroupBytes = (long) StepBatch.MAX_BIRTH_GROUPS * BIRTH_GROUP_BYTES;
        gpu.requireMemory(
                "a system of " + plan.capacity() + " particles",
                plan.bytes(layout) + scanStateBytes + birthGroupBytes,
                Long.MAX_VALUE);
        KernelSource source = SceneKernelSource.of(plan, layout);
        step = gpu.kernel(source, "step");
        digest = gpu.kernel(source, "digest");
        try {
            stream = resources.own(gpu.newStream());
            LongFunction<DeviceBuffer> allocate = bytes -> resources.own(gpu.allocate(bytes));
            particles = allocate.apply(storageMap.bytes());
            status = allocate.apply(STATUS_BYTES);
            birthGroups = allocate.apply(birthGroupBytes);
            scanState = allocate.apply(scanStateBytes);
            staging = resources
                    .own(gpu.allocateStaging(STATUS_BYTES + birthGroupBytes))
                    .segment();
            var buffers = new CollisionKernels.EngineBuffers(stream, particles, storageMap, status);
            balls = plan.grid().isPresent()
                    ? new GpuCollisionStepper(
                            plan, new CollisionKernels(gpu, source, plan.grid().get(), buffers, limit, allocate))
                    : null;
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    /** Returns the size of a {@code ScanState} of scan.cuh for the given number of blocks. */
    static long scanStateBytes(int blocks) {
        return (1L + blocks) * Long.BYTES;
    }

    @Override
    public void load(ParticleStorage from, int loaded) {
        count = loaded;
        for (int group = 0; count > 0 && group < storageMap.groups(); group++) {
            stream.upload(from.group(group, count), particles, storageMap.groupOffset(group));
        }
        stream.synchronize();
    }

    @Override
    public void save(ParticleStorage to) {
        for (int group = 0; count > 0 && group < storageMap.groups(); group++) {
            stream.download(particles, storageMap.groupOffset(group), to.group(group, count));
        }
        stream.synchronize();
    }

    @Override
    public Optional<StepFailure> advance(StepBatch batch) {
        if (count + batch.born() == 0) {
            return Optional.empty();
        }
        if (balls != null) {
            return balls.advance(batch);
        }
        resetStatus();
        return pass(batch, 0, batch.steps(), StepPart.WHOLE);
    }

    private Optional<StepFailure> pass(StepBatch batch, int from, int to, StepPart part) {
        if (count + batch.born() > 0) {
            uploadBirthGroups(batch.birthGroups());
            launch(batch, from, to, part);
            long survivors = fetchTotal();
            count = plan.hasLifetimes() ? (int) survivors : count + batch.born();
        }
        return failure();
    }

    private Optional<StepFailure> failure() {
        return StepFailure.of(staging.get(JAVA_LONG, FAILURE));
    }

    private void uploadBirthGroups(List<BirthGroup> list) {
        if (list.isEmpty()) {
            return;
        }
        MemorySegment table = staging.asSlice(STATUS_BYTES, (long) list.size() * BIRTH_GROUP_BYTES);
        ByteBuffer out = table.asByteBuffer().order(ByteOrder.nativeOrder());
        for (BirthGroup birthGroup : list) {
            out.putInt(birthGroup.first())
                    .putInt(birthGroup.step())
                    .putInt(birthGroup.emitter())
                    .putInt(0);
            out.putDouble(birthGroup.origin().x())
                    .putDouble(birthGroup.origin().y())
                    .putDouble(birthGroup.origin().z());
        }
        stream.upload(table, birthGroups, 0);
    }

    private void launch(StepBatch batch, int from, int to, StepPart part) {
        if (plan.hasLifetimes()) {
            stream.clear(scanState);
        }
        int blocks = Math.ceilDiv(count + batch.born(), tileSize);
        int perLaunch = Math.ceilDiv(blocks, Math.ceilDiv(blocks, limit.steppingBlocks(plan, tileSize, to - from)));
        for (int first = 0; first < blocks; first += perLaunch) {
            step.launch(
                    stream,
                    Math.min(perLaunch, blocks - first),
                    THREADS,
                    particles.address(),
                    storageMap.pitch(),
                    count,
                    batch.born(),
                    birthGroups.address(),
                    batch.birthGroups().size(),
                    batch.start().seed(),
                    batch.start().step(),
                    batch.start().nextId(),
                    from,
                    to,
                    scanState.address(),
                    status.address(),
                    blocks,
                    first,
                    part.substep(),
                    part.appliesForces() ? 1 : 0,
                    Double.doubleToRawLongBits(part.from()),
                    Double.doubleToRawLongBits(part.to()));
        }
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public long digest() {
        if (count == 0) {
            return 0;
        }
        resetStatus();
        int blocks = Math.min(Math.ceilDiv(count, THREADS), REDUCING_BLOCKS);
        digest.launch(stream, blocks, THREADS, particles.address(), storageMap.pitch(), count, status.address());
        return fetchTotal();
    }

    private void resetStatus() {
        staging.set(JAVA_LONG, FAILURE, StepFailure.NONE);
        staging.set(JAVA_LONG, TOTAL, 0);
        stream.upload(staging.asSlice(0, STATUS_BYTES), status, 0);
    }

    /** Downloads the status, waits for it, and returns its total. */
    private long fetchTotal() {
        stream.download(status, 0, staging.asSlice(0, STATUS_BYTES));
        stream.synchronize();
        return staging.get(JAVA_LONG, TOTAL);
    }

    @Override
    public MemorySegment draw(DrawSettings settings, ParticleCanvas canvas) {
        return canvas.draw(settings, gpu, stream, particles, storageMap, count);
    }

    @Override
    public long word(int column, int slot) {
        stream.download(particles, storageMap.offset(column, slot), staging.asSlice(0, Long.BYTES));
        stream.synchronize();
        return staging.get(JAVA_LONG, 0);
    }

    @Override
    public void setWord(int column, int slot, long word) {
        staging.set(JAVA_LONG, 0, word);
        stream.upload(staging.asSlice(0, Long.BYTES), particles, storageMap.offset(column, slot));
        stream.synchronize();
    }

    @Override
    public void close() {
        resources.close();
    }

    /**
     * Steps colliding balls on the GPU. When all balls are slow, the host waits twice a step: for the maximum speed and
     * for the move.
     */
    private final class GpuCollisionStepper extends CollisionStepper {
        private final CollisionKernels kernels;

        GpuCollisionStepper(SimulationPlan plan, CollisionKernels kernels) {
            super(plan);
            this.kernels = kernels;
        }

        @Override
        protected int count() {
            return count;
        }

        @Override
        protected long id(int slot) {
            return plan.columns().ids() ? word(plan.columns().doubles(), slot) : slot;
        }

        @Override
        protected void applyContacts(int step) {
            resetStatus();
            if (count > 0) {
                kernels.launchContacts(count, step);
            }
        }

        @Override
        protected long maxSpeedKey(boolean relative) {
            return total(() -> kernels.launchMaxSpeed(count, relative));
        }

        @Override
        protected boolean resolveImpacts(boolean first, boolean relative, double seconds) {
            return total(() -> kernels.launchImpactRound(count, first, relative, seconds)) != 0;
        }

        /** Clears the status's total, runs some kernels, and returns the total that they report. */
        private long total(Runnable launches) {
            staging.set(JAVA_LONG, TOTAL, 0);
            stream.upload(staging.asSlice(TOTAL, Long.BYTES), status, TOTAL);
            if (count > 0) {
                launches.run();
            }
            return fetchTotal();
        }

        @Override
        protected void move(StepBatch batch, int step, StepPart part) {
            pass(batch, step, step + 1, part);
        }

        @Override
        protected Optional<StepFailure> failure() {
            return GpuParticleEngine.this.failure();
        }
    }
}
