package dev.lockstep.runtime.cuda;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.runtime.UnavailableException;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The CUDA driver library, started once. Every status that it returns is checked here. */
final class Driver {
    private static final int OUT_OF_MEMORY = 2;
    private static final int DEVICE_UNAVAILABLE = 46;
    private static final int NO_DEVICE = 100;
    private static final int INVALID_IMAGE = 200;
    private static final int NO_BINARY_FOR_GPU = 209;
    private static final int UNSUPPORTED_PTX_VERSION = 222;

    private static @Nullable Driver started;

    private final NativeLibrary library;
    private final NativeLibrary.Function setContext;

    private Driver(NativeLibrary library) {
        this.library = library;
        this.setContext = library.function("cuCtxSetCurrent", 1);
    }

    /**
     * Starts the driver if this is the first call.
     *
     * @throws UnavailableException if there is no driver or no GPU
     */
    static synchronized Driver get() {
        if (started == null) {
            started = start();
        }
        return started;
    }

    private static Driver start() {
        String file = File.separatorChar == '\\' ? "nvcuda.dll" : "libcuda.so.1";
        Driver driver;
        try {
            driver = new Driver(NativeLibrary.load(Path.of(file)));
        } catch (IllegalArgumentException e) {
            throw new UnavailableException(
                    "no NVIDIA driver was found (" + file + "): install one if this machine has an NVIDIA GPU", e);
        }
        int status = (int) driver.library.function("cuInit", 1).call(0);
        if (status == NO_DEVICE) {
            throw new UnavailableException("the NVIDIA driver sees no GPU: check nvidia-smi and CUDA_VISIBLE_DEVICES");
        }
        if (status != 0) {
            throw new UnavailableException("the NVIDIA driver did not start (" + driver.describe(status)
                    + "): check that nvidia-smi works, and restart the machine if the driver was just updated");
        }
        return driver;
    }

    /** Calls a function that needs no context. */
    void call(String function, long... arguments) {
        check(function, (int) library.function(function, arguments.length).call(arguments));
    }

    /**
     * Calls a function in a context. A context is current per OS thread, so it is set before every call. Nothing
     * between the two downcalls can block, so a virtual thread stays on its carrier.
     */
    void callIn(long context, String function, long... arguments) {
        NativeLibrary.Function linked = library.function(function, arguments.length);
        int entered = (int) setContext.call(context);
        int status = entered == 0 ? (int) linked.call(arguments) : entered;
        check(function, status);
    }

    /** Gives a call the address of a zeroed slot, and returns what it put there: a handle, a size or an int. */
    static long result(LongConsumer call) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment slot = arena.allocate(JAVA_LONG);
            call.accept(slot.address());
            return slot.get(JAVA_LONG, 0);
        }
    }

    private void check(String function, int status) {
        if (status == 0) {
            return;
        }
        String failure = function + " failed with " + describe(status);
        throw switch (status) {
            case OUT_OF_MEMORY ->
                new UnavailableException("the GPU is out of memory (" + failure
                        + "): close other programs that use it, or use --device cpu");
            case DEVICE_UNAVAILABLE ->
                new UnavailableException("the GPU is reserved by another program (" + failure + "): use --device cpu");
            case INVALID_IMAGE, NO_BINARY_FOR_GPU, UNSUPPORTED_PTX_VERSION ->
                new UnavailableException("the NVIDIA driver cannot load what NVRTC compiled (" + failure
                        + "): update the driver, or run 'lockstep doctor --fetch-nvrtc'");
            default -> new CudaException(failure);
        };
    }

    private String describe(int status) {
        long name = result(slot -> library.function("cuGetErrorName", 2).call(status, slot));
        return name == 0 ? "status " + status : NativeLibrary.string(name);
    }
}
