package dev.lockstep.pricing.engine.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.pricing.engine.Engine;
import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.program.Program;
import dev.lockstep.pricing.program.Routine;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.Resources;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Simulates on one card. A call has one launch for each program among its jobs. */
public final class GpuEngine implements Engine {
    /** About 15 ms on an H100, and so far below a display's watchdog on a card with a slow multiprocessor. */
    private static final double MULTIPROCESSOR_APPETITE = 0x1p32;

    private static final int MULTIPROCESSOR_WARPS = 16;

    /** One for each scheduler. Sixteen blocks of the longest paths take an H100's multiprocessor half a second. */
    private static final int WARPS_UNDER_A_WATCHDOG = 4;

    /** Kernels and buffers come with the jobs, so a card without room for those of a large batch is refused at once. */
    private static final long LEAST_BYTES = 4 * Resources.DRIVER_BYTES;

    /** The fields of a job in {@code simulate.cu}. */
    private static final int JOB_FIELDS = 6;

    private final Gpu gpu;
    private final Profile profile;
    private final Stream stream;
    private final Map<Program, Kernel> kernels = new HashMap<>();
    private final Scratch table = new Scratch();
    private final Scratch data = new Scratch();
    private final Scratch limbs = new Scratch();

    /** Throws {@link UnavailableException} if there is no such card, no compiler for it, or no room on it. */
    public GpuEngine(Device.Gpu device, Profile profile) {
        this.gpu = Gpu.get(device.index());
        gpu.requireCompiler();
        gpu.requireMemory("pricing", LEAST_BYTES, Long.MAX_VALUE);
        this.profile = profile;
        this.stream = gpu.newStream();
    }

    @Override
    public List<Sums> run(long seed, List<Job> jobs) {
        var groups = new LinkedHashMap<Program, List<Integer>>();
        for (int i = 0; i < jobs.size(); i++) {
            groups.computeIfAbsent(jobs.get(i).routine().program(), _ -> new ArrayList<>())
                    .add(i);
        }
        var all = new Sums[jobs.size()];
        groups.forEach((program, members) -> {
            Iterator<Sums> sums = launch(
                            seed, program, members.stream().map(jobs::get).toList())
                    .iterator();
            members.forEach(member -> all[member] = sums.next());
        });
        return List.of(all);
    }

    private List<Sums> launch(long seed, Program program, List<Job> jobs) {
        Kernel kernel = kernels.computeIfAbsent(
                program,
                _ -> profile.get(Profile.Phase.COMPILE, () -> gpu.kernel(SampleSource.of(program), "simulate")));
        var fields = new long[JOB_FIELDS * jobs.size()];
        var words = new int
                [jobs.stream()
                        .map(Job::routine)
                        .mapToInt(routine -> routine.counts() + routine.inputs())
                        .sum()];
        long blocks = 0;
        int place = 0;
        for (int i = 0; i < jobs.size(); i++) {
            Job job = jobs.get(i);
            Routine routine = job.routine();
            long[] own = {
                blocks, job.firstBlock(), job.end(), routine.blockSize(), place, (long) place + routine.counts()
            };
            System.arraycopy(own, 0, fields, JOB_FIELDS * i, JOB_FIELDS);
            blocks += job.blocks();
            place = pack(routine, words, place);
        }
        int perJob = Sums.PER_OUTPUT * program.outputs().size() * SampleSource.LIMBS;
        try (var arena = Arena.ofConfined()) {
            MemorySegment results = arena.allocate(JAVA_LONG, (long) perJob * jobs.size() + 1);
            // A few warps in one thread block have a scheduler each, which the first warps of several need not.
            boolean few = blocks <= (long) WARPS_UNDER_A_WATCHDOG * gpu.multiprocessors();
            int resident = few ? 1 : kernel.residentBlocks(SampleSource.THREADS);
            int grid = (int) Math.min(blocks, (long) gpu.multiprocessors() * resident);
            long jobsAt = table.send(arena.allocateFrom(JAVA_LONG, fields));
            long dataAt = data.send(arena.allocateFrom(JAVA_INT, words));
            // The segment is fresh, so sending it clears the sums, and after them the count of blocks taken.
            long limbsAt = limbs.send(results);
            long takenAt = limbsAt + results.byteSize() - Long.BYTES;
            kernel.launch(
                    stream, grid, SampleSource.THREADS, jobsAt, jobs.size(), blocks, dataAt, seed, limbsAt, takenAt);
            stream.download(limbs.fitting(results), 0, results);
            stream.synchronize();
            long[] all = results.toArray(JAVA_LONG);
            return IntStream.range(0, jobs.size())
                    .mapToObj(i -> sums(jobs.get(i), all, i * perJob, (i + 1) * perJob))
                    .toList();
        }
    }

    private static int pack(Routine routine, int[] words, int from) {
        int place = from;
        for (int i = 0; i < routine.counts(); i++) {
            words[place++] = routine.count(i);
        }
        for (int i = 0; i < routine.inputs(); i++) {
            words[place++] = Float.floatToRawIntBits((float) routine.input(i));
        }
        return place;
    }

    private static Sums sums(Job job, long[] all, int from, int to) {
        var scaled = new ArrayList<BigInteger>();
        boolean finite = true;
        for (int first = from; first < to; first += SampleSource.LIMBS) {
            BigInteger sum = BigInteger.ZERO;
            for (int limb = 0; limb < SampleSource.LIMBS - 1; limb++) {
                if (all[first + limb] != 0) {
                    sum = sum.add(BigInteger.valueOf(all[first + limb]).shiftLeft(Integer.SIZE * limb));
                }
            }
            scaled.add(sum);
            finite &= all[first + SampleSource.LIMBS - 1] == 0;
        }
        return new Sums(job.end() - job.first(), scaled, finite);
    }

    @Override
    public double appetite() {
        return MULTIPROCESSOR_APPETITE * gpu.multiprocessors();
    }

    @Override
    public int width() {
        return (gpu.hasWatchdog() ? WARPS_UNDER_A_WATCHDOG : MULTIPROCESSOR_WARPS) * gpu.multiprocessors();
    }

    @Override
    public void close() {
        try (stream;
                table;
                data;
                limbs) {
            kernels.clear();
        }
    }

    /** Memory on the card that grows as it is needed. */
    private final class Scratch implements AutoCloseable {
        private @Nullable DeviceBuffer buffer;

        DeviceBuffer fitting(MemorySegment content) {
            if (buffer == null || buffer.bytes() < content.byteSize()) {
                close();
                buffer = gpu.allocate(content.byteSize());
            }
            return buffer;
        }

        long send(MemorySegment content) {
            DeviceBuffer to = fitting(content);
            stream.upload(content, to, 0);
            return to.address();
        }

        @Override
        public void close() {
            if (buffer != null) {
                buffer.close();
                buffer = null;
            }
        }
    }
}
