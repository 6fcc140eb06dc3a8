package dev.lockstep.runtime.cuda;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.UnavailableException.Shortage;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * One NVIDIA GPU, used through its primary context. There is one instance for each GPU. The instance and the kernels
 * loaded into it last as long as the process, and any thread may use them.
 */
public final class Gpu {
    private static final int CLOCK_KILOHERTZ = 13;
    private static final int MULTIPROCESSORS = 16;
    private static final int KERNEL_TIMEOUT = 17;
    private static final int TEXTURE_PITCH_ALIGNMENT = 51;
    private static final int CAPABILITY_MAJOR = 75;
    private static final int CAPABILITY_MINOR = 76;
    private static final int CONCURRENT_MANAGED_ACCESS = 89;
    private static final int HOST_POINTER_FOR_REGISTERED_MEMORY = 91;
    private static final int COOPERATIVE_LAUNCH = 95;
    private static final int REGISTER_MAPPED = 2;
    private static final int ATTACH_GLOBAL = 1;
    private static final int NAME_BYTES = 256;

    /**
     * For tests: if this is not 0, the GPU pretends to be a small desktop model of this architecture, with a display
     * attached.
     */
    private static final int DESKTOP = Integer.getInteger("lockstep.gpu.desktop", 0);

    private static final int DESKTOP_MULTIPROCESSORS = 28;

    /** For tests: staging memory is pageable, as if the driver refused to pin it. */
    private static final boolean PAGEABLE = Boolean.getBoolean("lockstep.gpu.pageable");

    private static final Map<Integer, Gpu> OPENED = new HashMap<>();

    private final CudaDriver driver;
    private final int index;
    private final long device;
    private final long context;
    private final Map<KernelSource, Long> modules = new ConcurrentHashMap<>();

    private Gpu(CudaDriver driver, int index) {
        this.driver = driver;
        this.index = index;
        this.device = CudaDriver.result(slot -> driver.call("cuDeviceGet", slot, index));
        this.context = CudaDriver.result(slot -> driver.call("cuDevicePrimaryCtxRetain", slot, device));
    }

    /**
     * How many GPUs the driver sees.
     *
     * @throws UnavailableException if there is no driver or no GPU
     */
    public static int count() {
        return (int) CudaDriver.result(slot -> CudaDriver.get().call("cuDeviceGetCount", slot));
    }

    /**
     * The newest CUDA version that the driver supports, as 1000 × major + 10 × minor. It throws as {@link #count} does.
     */
    public static int driverVersion() {
        return CudaDriver.get().version();
    }

    /** Lists the architecture of every GPU. It creates no contexts, which would be slow. */
    static List<Integer> architectures() {
        return IntStream.range(0, count())
                .mapToObj(i ->
                        architecture(CudaDriver.result(slot -> CudaDriver.get().call("cuDeviceGet", slot, i))))
                .toList();
    }

    /**
     * Starts CUDA if necessary, and returns the GPU with the given index.
     *
     * @throws UnavailableException if there is no such GPU, or there has been a {@link #stickyError}
     */
    public static synchronized Gpu get(int index) {
        CudaDriver.requireNoStickyError();
        int count = count();
        if (index >= count) {
            throw CudaDriver.unavailable(
                    "there is no gpu:" + index, "pick one of the " + count + " that the driver sees, numbered from 0");
        }
        return OPENED.computeIfAbsent(index, _ -> new Gpu(CudaDriver.get(), index));
    }

    /**
     * Returns the sticky error, if there has been one: a failure, such as a kernel's fault, after which CUDA can do no
     * more work in this process. From then on {@link #get} and every call that needs a context throw. Asking does not
     * start CUDA.
     */
    public static Optional<String> stickyError() {
        return CudaDriver.stickyError();
    }

    /**
     * Whether this process has found a GPU but could not use it, because NVRTC was missing or did not suit it. A program
     * whose jobs fell back to the CPU can then tell its user how to get NVRTC. Asking does not start CUDA.
     */
    public static boolean lackedCompiler() {
        return CudaDriver.lackedCompiler();
    }

    /**
     * Turns a failure that interrupted running work into a {@link #stickyError}. An engine calls this if its only copy
     * of its state is on the GPU. An unknown part of the work was done, so that state must not be read as if it were
     * consistent.
     */
    public static void markLostIfInterrupted(UnavailableException failure) {
        if (failure.getCause() instanceof CudaException cause) {
            CudaDriver.markLost(String.valueOf(cause.getMessage()));
        }
    }

    public int index() {
        return index;
    }

    public String name() {
        try (var arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(NAME_BYTES);
            driver.call("cuDeviceGetName", name.address(), NAME_BYTES, device);
            return name.getString(0);
        }
    }

    /** The compute capability, as 10 × major + minor. */
    public int architecture() {
        return Math.min(architecture(device), DESKTOP > 0 ? DESKTOP : Integer.MAX_VALUE);
    }

    private static int architecture(long device) {
        return 10 * attribute(device, CAPABILITY_MAJOR) + attribute(device, CAPABILITY_MINOR);
    }

    /** Whether managed memory migrates page by page as it is touched. It does not on Windows, or before sm_60. */
    public boolean pagesOnDemand() {
        return attribute(device, CONCURRENT_MANAGED_ACCESS) != 0;
    }

    /** Whether it supports {@link Kernel#launchCooperatively}. No GPU before sm_60 does. */
    public boolean launchesCooperatively() {
        return attribute(device, COOPERATIVE_LAUNCH) != 0;
    }

    public int multiprocessors() {
        return Math.min(attribute(device, MULTIPROCESSORS), DESKTOP > 0 ? DESKTOP_MULTIPROCESSORS : Integer.MAX_VALUE);
    }

    /**
     * Whether the system kills a launch that takes more than about two seconds, as it does on a GPU that drives a
     * display.
     */
    public boolean hasWatchdog() {
        return DESKTOP > 0 || attribute(device, KERNEL_TIMEOUT) != 0;
    }

    int texturePitchAlignment() {
        return attribute(device, TEXTURE_PITCH_ALIGNMENT);
    }

    /** How many buffers, streams, events, graphs and textures are open, on all GPUs. */
    public static long openObjects() {
        return DriverHandle.open();
    }

    public int clockMegahertz() {
        return attribute(device, CLOCK_KILOHERTZ) / 1000;
    }

    public long totalMemory() {
        return CudaDriver.result(slot -> driver.call("cuDeviceTotalMem_v2", slot, device));
    }

    public long freeMemory() {
        return CudaDriver.result(free -> CudaDriver.result(total -> call("cuMemGetInfo_v2", free, total)));
    }

    /** Throws if the GPU has too little memory for a job, as {@link HostMemory#require} does for host memory. */
    public void requireMemory(String what, long bytes, long cap) {
        long free = freeMemory();
        if (bytes > Math.min(free, cap)) {
            throw lacksMemory(what + " needs " + HostMemory.describe(bytes), bytes, free, cap);
        }
    }

    /**
     * Creates the exception for a job that needs more GPU memory than is free, or than the user's limit allows.
     *
     * @param need the start of the message, such as "the board needs 2 GiB"
     */
    public static UnavailableException lacksMemory(String need, long bytes, long free, long cap) {
        var shortage = new Shortage(bytes, Math.min(free, cap));
        String problem = need + " of GPU memory, but ";
        return cap < free
                ? new UnavailableException(
                        problem + "the limit is " + HostMemory.describe(cap),
                        shortage,
                        null,
                        Remedy.RAISE_GPU_MEMORY_LIMIT,
                        Remedy.USE_CPU)
                : new UnavailableException(
                        problem + "only " + HostMemory.describe(free) + " is free",
                        shortage,
                        "make it smaller",
                        Remedy.USE_CPU);
    }

    /** Allocates GPU memory, with undefined content. */
    public DeviceBuffer allocate(long bytes) {
        return new DeviceBuffer(this, CudaDriver.result(slot -> call("cuMemAlloc_v2", slot, bytes)), bytes);
    }

    /**
     * Allocates host memory through which to copy data, and which kernels must not touch. It is pinned if the driver
     * allows that. Otherwise it is pageable, which makes copies slower.
     */
    public HostBuffer allocateStaging(long bytes) {
        try {
            return PAGEABLE ? new HostBuffer(bytes) : allocatePinned(bytes);
        } catch (UnavailableException refused) {
            return new HostBuffer(bytes);
        }
    }

    /** Allocates pinned (page-locked) host memory, which the GPU can copy to and from while kernels run. */
    public HostBuffer allocatePinned(long bytes) {
        return new HostBuffer(this, CudaDriver.result(slot -> call("cuMemAllocHost_v2", slot, bytes)), bytes);
    }

    /**
     * Like {@link #allocatePinned(long)}, but several times as fast for gigabytes where {@link HostPages} is available.
     */
    public HostBuffer allocatePinned(long bytes, Workers workers) {
        if (bytes <= HostPages.PIECE_BYTES
                || !HostPages.available()
                || attribute(device, HOST_POINTER_FOR_REGISTERED_MEMORY) == 0) {
            return allocatePinned(bytes);
        }
        var pages = new HostPages(bytes, workers);
        try {
            call("cuMemHostRegister_v2", pages.address(), bytes, REGISTER_MAPPED);
            return new HostBuffer(this, pages, bytes);
        } catch (UnavailableException notEverySystemCanRegister) {
            pages.close();
            return allocatePinned(bytes);
        }
    }

    /**
     * Allocates managed memory, which the host and the GPU share. A buffer larger than the GPU's free memory could
     * stall the whole GPU, so it is refused.
     */
    public ManagedBuffer allocateManaged(long bytes) {
        requireMemory("a managed buffer", bytes, Long.MAX_VALUE);
        long address = CudaDriver.result(slot -> call("cuMemAllocManaged", slot, bytes, ATTACH_GLOBAL));
        return new ManagedBuffer(this, address, bytes);
    }

    /** Creates a texture that reads a buffer as rows of bytes, with no padding between rows. */
    public Texture newTexture(DeviceBuffer buffer, int width, int height) {
        return new Texture(this, buffer, width, height);
    }

    public Stream newStream() {
        return new Stream(this);
    }

    public Event newEvent() {
        return new Event(this, 0);
    }

    /**
     * Returns an {@code extern "C"} kernel of a source. On first use the source is compiled, or taken from the cache on
     * disk.
     */
    public Kernel kernel(KernelSource source, String function) {
        long module = modules.computeIfAbsent(source, this::load);
        try (var arena = Arena.ofConfined()) {
            long name = arena.allocateFrom(function).address();
            return new Kernel(
                    this,
                    CudaDriver.result(slot -> call("cuModuleGetFunction", slot, module, name)),
                    LaunchLog.of(function));
        }
    }

    /**
     * Compiles and runs an empty kernel, to prove that this GPU and NVRTC work together. An engine that loads its
     * kernels lazily calls this at its start, while the job can still move to the CPU.
     *
     * @throws UnavailableException if there is no compiler that suits the GPU and its driver, or the GPU runs nothing
     */
    public void requireCompiler() {
        Kernel trial = kernel(KernelSource.of("trial.cu", "extern \"C\" __global__ void trial() {}"), "trial");
        try (Stream stream = newStream()) {
            trial.launch(stream, 1, 1);
            stream.synchronize();
        }
    }

    private long load(KernelSource source) {
        byte[] image = Nvrtc.get().compileCached(source, architecture(), architecture() < architecture(device));
        try (var arena = Arena.ofConfined()) {
            long address = arena.allocateFrom(ValueLayout.JAVA_BYTE, image).address();
            return CudaDriver.result(slot -> call("cuModuleLoadData", slot, address));
        }
    }

    /** The address of a source's {@code __constant__} variable, which must have the given size. */
    long constant(KernelSource source, String variable, long bytes) {
        long module = modules.computeIfAbsent(source, this::load);
        try (var arena = Arena.ofConfined()) {
            long name = arena.allocateFrom(variable).address();
            MemorySegment size = arena.allocate(ValueLayout.JAVA_LONG);
            long address = CudaDriver.result(slot -> call("cuModuleGetGlobal_v2", slot, size.address(), module, name));
            if (size.get(ValueLayout.JAVA_LONG, 0) != bytes) {
                throw new IllegalArgumentException(variable + " is not " + bytes + " bytes long");
            }
            return address;
        }
    }

    private static int attribute(long device, int attribute) {
        return (int) CudaDriver.result(slot -> CudaDriver.get().call("cuDeviceGetAttribute", slot, attribute, device));
    }

    long device() {
        return device;
    }

    void call(String function, long... arguments) {
        driver.callIn(context, function, arguments);
    }
}
