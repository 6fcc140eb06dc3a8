package dev.lockstep.particles.engine.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.draw.Film;
import dev.lockstep.particles.draw.Shot;
import dev.lockstep.particles.engine.BallSteps;
import dev.lockstep.particles.engine.Engine;
import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.physics.Batch;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Resources;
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
public final class GpuEngine implements Engine {
    private static final int THREADS = SceneSource.THREADS;
    private static final int BATCH_BYTES = 40;

    /** The maximum number of blocks for a kernel that reduces over all particles. */
    static final int REDUCING_BLOCKS = 1 << 12;

    /** The byte offsets of the fields of {@code Status} in particle.cuh. */
    private static final long FAULT = 0;

    private static final long TOTAL = 8;
    private static final int STATUS_BYTES = 16;

    private final Gpu gpu;
    private final Plan plan;
    private final Placement placement;
    private final LaunchLimit limit;
    private final int tileSize;
    private final Kernel step;
    private final Kernel digest;
    private final Resources resources = new Resources();
    private final Stream stream;
    private final DeviceBuffer particles;
    private final DeviceBuffer status;
    private final DeviceBuffer batches;
    private final DeviceBuffer chain;
    private final MemorySegment staging;
    private final @Nullable BallSteps balls;
    private int count;

    public GpuEngine(Gpu gpu, Plan plan, Layout layout) {
        this(gpu, plan, layout, LaunchLimit.of(gpu));
    }

    GpuEngine(Gpu gpu, Plan plan, Layout layout, LaunchLimit limit) {
        this.gpu = gpu;
        this.limit = limit;
        this.plan = plan;
        placement = new Placement(plan.columns(), layout, plan.capacity());
        tileSize = THREADS * SceneSource.items(plan);
        long chainBytes = chainBytes(plan.mortal() ? Math.ceilDiv(plan.capacity(), tileSize) : 0);
        long batchBytes = (long) Leg.MAX_BATCHES * BATCH_BYTES;
        gpu.requireMemory(
                "a system of " + plan.capacity() + " particles",
                plan.bytes(layout) + chainBytes + batchBytes,
                Long.MAX_VALUE);
        KernelSource source = SceneSource.of(plan, layout);
        step = gpu.kernel(source, "step");
        digest = gpu.kernel(source, "digest");
        try {
            stream = resources.own(gpu.newStream());
            LongFunction<DeviceBuffer> allocate = bytes -> resources.own(gpu.allocate(bytes));
            particles = allocate.apply(placement.bytes());
            status = allocate.apply(STATUS_BYTES);
            batches = allocate.apply(batchBytes);
            chain = allocate.apply(chainBytes);
            staging = resources
                    .own(gpu.allocateStaging(STATUS_BYTES + batchBytes))
                    .segment();
            var target = new GpuContacts.Target(stream, particles, placement, status);
            balls = plan.grid().isPresent()
                    ? new Balls(plan, new GpuContacts(gpu, source, plan.grid().get(), target, limit, allocate))
                    : null;
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    /** Returns the size of a {@code ScanState} of scan.cuh for the given number of blocks. */
    static long chainBytes(int blocks) {
        return (1L + blocks) * Long.BYTES;
    }

    @Override
    public void load(Storage from, int loaded) {
        count = loaded;
        for (int group = 0; count > 0 && group < placement.groups(); group++) {
            stream.upload(from.group(group, count), particles, placement.groupOffset(group));
        }
        stream.synchronize();
    }

    @Override
    public void save(Storage to) {
        for (int group = 0; count > 0 && group < placement.groups(); group++) {
            stream.download(particles, placement.groupOffset(group), to.group(group, count));
        }
        stream.synchronize();
    }

    @Override
    public Optional<Fault> advance(Leg leg) {
        if (count + leg.born() == 0) {
            return Optional.empty();
        }
        if (balls != null) {
            return balls.advance(leg);
        }
        resetStatus();
        return pass(leg, 0, leg.steps(), StepPart.WHOLE);
    }

    private Optional<Fault> pass(Leg leg, int from, int to, StepPart part) {
        if (count + leg.born() > 0) {
            sendBatches(leg.batches());
            launch(leg, from, to, part);
            long survivors = fetchTotal();
            count = plan.mortal() ? (int) survivors : count + leg.born();
        }
        return fault();
    }

    private Optional<Fault> fault() {
        return Fault.of(staging.get(JAVA_LONG, FAULT));
    }

    private void sendBatches(List<Batch> list) {
        if (list.isEmpty()) {
            return;
        }
        MemorySegment table = staging.asSlice(STATUS_BYTES, (long) list.size() * BATCH_BYTES);
        ByteBuffer out = table.asByteBuffer().order(ByteOrder.nativeOrder());
        for (Batch batch : list) {
            out.putInt(batch.first())
                    .putInt(batch.step())
                    .putInt(batch.emitter())
                    .putInt(0);
            out.putDouble(batch.origin().x())
                    .putDouble(batch.origin().y())
                    .putDouble(batch.origin().z());
        }
        stream.upload(table, batches, 0);
    }

    private void launch(Leg leg, int from, int to, StepPart part) {
        if (plan.mortal()) {
            stream.clear(chain);
        }
        int blocks = Math.ceilDiv(count + leg.born(), tileSize);
        int share = Math.ceilDiv(blocks, Math.ceilDiv(blocks, limit.steppingBlocks(plan, tileSize, to - from)));
        for (int first = 0; first < blocks; first += share) {
            step.launch(
                    stream,
                    Math.min(share, blocks - first),
                    THREADS,
                    particles.address(),
                    placement.pitch(),
                    count,
                    leg.born(),
                    batches.address(),
                    leg.batches().size(),
                    leg.start().seed(),
                    leg.start().step(),
                    leg.start().nextId(),
                    from,
                    to,
                    chain.address(),
                    status.address(),
                    blocks,
                    first,
                    part.substep(),
                    part.kicks() ? 1 : 0,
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
        digest.launch(stream, blocks, THREADS, particles.address(), placement.pitch(), count, status.address());
        return fetchTotal();
    }

    private void resetStatus() {
        staging.set(JAVA_LONG, FAULT, Fault.NONE);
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
    public MemorySegment draw(Shot shot, Film film) {
        return film.draw(shot, gpu, stream, particles, placement, count);
    }

    @Override
    public long word(int column, int slot) {
        stream.download(particles, placement.offset(column, slot), staging.asSlice(0, Long.BYTES));
        stream.synchronize();
        return staging.get(JAVA_LONG, 0);
    }

    @Override
    public void setWord(int column, int slot, long word) {
        staging.set(JAVA_LONG, 0, word);
        stream.upload(staging.asSlice(0, Long.BYTES), particles, placement.offset(column, slot));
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
    private final class Balls extends BallSteps {
        private final GpuContacts contacts;

        Balls(Plan plan, GpuContacts contacts) {
            super(plan);
            this.contacts = contacts;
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
        protected void pushContacts(int step) {
            resetStatus();
            if (count > 0) {
                contacts.push(count, step);
            }
        }

        @Override
        protected long fastest(boolean relative) {
            return total(() -> contacts.findFastest(count, relative));
        }

        @Override
        protected boolean bounce(boolean first, boolean relative, double seconds) {
            return total(() -> contacts.bounce(count, first, relative, seconds)) != 0;
        }

        /** Clears the status's total, runs some kernels, and returns the total that they report. */
        private long total(Runnable kernels) {
            staging.set(JAVA_LONG, TOTAL, 0);
            stream.upload(staging.asSlice(TOTAL, Long.BYTES), status, TOTAL);
            if (count > 0) {
                kernels.run();
            }
            return fetchTotal();
        }

        @Override
        protected void move(Leg leg, int step, StepPart part) {
            pass(leg, step, step + 1, part);
        }

        @Override
        protected Optional<Fault> fault() {
            return GpuEngine.this.fault();
        }
    }
}
