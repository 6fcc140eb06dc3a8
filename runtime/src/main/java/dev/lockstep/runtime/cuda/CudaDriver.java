package dev.lockstep.runtime.cuda;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads and initialises the CUDA driver library once, and calls its functions. Every status that they return is checked
 * here.
 */
final class CudaDriver {
    private static final int NO_DEVICE = 100;

    /** CUDA 11.4 introduced {@code cuGraphInstantiateWithFlags}, which is the newest function that Lockstep calls. */
    private static final int MIN_VERSION = 11_040;

    /** The address at which {@code cuCtxPopCurrent} stores the popped context. Nothing reads it. */
    private static final long POPPED = Arena.global().allocate(JAVA_LONG).address();

    private static final AtomicReference<@Nullable String> STICKY_ERROR = new AtomicReference<>();

    private static volatile @Nullable CudaDriver started;
    private static volatile boolean nvrtcWasNeeded;

    private final NativeLibrary library;
    private final NativeLibrary.Function pushContext;
    private final NativeLibrary.Function popContext;

    private CudaDriver(NativeLibrary library) {
        this.library = library;
        this.pushContext = library.function("cuCtxPushCurrent_v2", 1);
        this.popContext = library.function("cuCtxPopCurrent_v2", 1);
    }

    /**
     * Starts the driver if this is the first call.
     *
     * @throws UnavailableException if there is no driver or no GPU
     */
    static synchronized CudaDriver get() {
        if (started == null) {
            started = start();
        }
        return started;
    }

    private static CudaDriver start() {
        String file = File.separatorChar == '\\' ? "nvcuda.dll" : "libcuda.so.1";
        CudaDriver driver;
        try {
            driver = new CudaDriver(NativeLibrary.load(Path.of(file)));
        } catch (IllegalArgumentException absent) {
            throw unavailable(
                    "no NVIDIA driver was found (" + file + ")", "install one if this machine has an NVIDIA GPU");
        }
        int status = (int) driver.library.function("cuInit", 1).call(0);
        if (status == NO_DEVICE) {
            throw unavailable("the NVIDIA driver sees no GPU", "check nvidia-smi and CUDA_VISIBLE_DEVICES");
        }
        if (status != 0) {
            throw unavailable(
                    "the NVIDIA driver did not start (" + driver.describe(status) + ")",
                    "check that nvidia-smi works, and restart the machine if the driver was just updated");
        }
        if (driver.version() < MIN_VERSION) {
            throw unavailable("the NVIDIA driver is older than CUDA 11.4", "update it");
        }
        return driver;
    }

    /** Creates the exception for a GPU that cannot be used. Using the CPU is always one of its remedies. */
    static UnavailableException unavailable(String cause, String advice) {
        return new UnavailableException(cause, advice, Remedy.USE_CPU);
    }

    /**
     * Creates the exception for a missing or unsuitable NVRTC, and records that there was one for {@link
     * #lackedCompiler}.
     */
    static UnavailableException needsNvrtc(String cause, String advice) {
        nvrtcWasNeeded = true;
        return new UnavailableException(cause, advice, Remedy.INSTALL_NVRTC, Remedy.USE_CPU);
    }

    /** See {@link Gpu#lackedCompiler}. The driver starts only if it sees a GPU. */
    static boolean lackedCompiler() {
        return nvrtcWasNeeded && started != null;
    }

    int version() {
        return (int) result(slot -> call("cuDriverGetVersion", slot));
    }

    /** Calls a function that needs no context. */
    void call(String function, long... arguments) {
        check(function, (int) library.function(function, arguments.length).call(arguments));
    }

    /**
     * Calls a function in a context. The current context belongs to an OS thread, so this pushes the context before the
     * call and pops it afterwards, which also restores any context that another library had made current. Nothing
     * between the three native calls can yield, so a virtual thread stays on its carrier thread.
     */
    void callIn(long context, String function, long... arguments) {
        requireNoStickyError();
        NativeLibrary.Function linked = library.function(function, arguments.length);
        check("cuCtxPushCurrent_v2", (int) pushContext.call(context));
        int status = (int) linked.call(arguments);
        int popped = (int) popContext.call(POPPED);
        check(function, status);
        check("cuCtxPopCurrent_v2", popped);
    }

    /**
     * Serves a C function's output parameter. It gives the call the address of a zeroed 64-bit slot, and returns what
     * the call stored there: a handle, a size or an int.
     */
    static long result(LongConsumer call) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment slot = arena.allocate(JAVA_LONG);
            call.accept(slot.address());
            return slot.get(JAVA_LONG, 0);
        }
    }

    private void check(String function, int status) {
        if (status != 0) {
            String name = describe(status);
            if (DriverStatus.isSticky(status)) {
                markLost(function + " failed with " + name);
            }
            throw DriverStatus.failure(function, status, name);
        }
    }

    /** Records a sticky error, which ends all use of CUDA in this process. */
    static void markLost(String cause) {
        STICKY_ERROR.compareAndSet(null, cause);
    }

    /** The failure after which CUDA can do no more work in this process, if there has been one. */
    static Optional<String> stickyError() {
        return Optional.ofNullable(STICKY_ERROR.get());
    }

    /** Throws {@link UnavailableException} once there is a {@link #stickyError}. */
    static void requireNoStickyError() {
        String error = STICKY_ERROR.get();
        if (error != null) {
            throw unavailable("this process has lost the GPU (" + error + ")", "start it again");
        }
    }

    private String describe(int status) {
        long name = result(slot -> library.function("cuGetErrorName", 2).call(status, slot));
        return name == 0 ? "status " + status : NativeLibrary.string(name);
    }
}
