package dev.lockstep.runtime.cuda;

import dev.lockstep.runtime.UnavailableException;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns the driver's status codes into exceptions. The numbers are those of {@code CUresult} in {@code cuda.h}. */
final class DriverStatus {
    private static final int OUT_OF_MEMORY = 2;
    private static final int DEVICE_UNAVAILABLE = 46;
    private static final int LAUNCH_OUT_OF_RESOURCES = 701;
    private static final int LAUNCH_TIMEOUT = 702;

    /**
     * Mistakes in a call: an invalid value, an invalid handle, a name that is not found, and a broken stream capture.
     */
    private static final Set<Integer> WRONG_CALLS = Set.of(1, 400, 500, 900, 901);

    /**
     * Faults in a kernel, such as an illegal address, a failed assertion, a damaged stack or an illegal instruction.
     */
    private static final Set<Integer> KERNEL_FAULTS = Set.of(700, 710, 714, 715, 716, 717, 718, 719, 721);

    /**
     * Faults of the GPU: uncorrectable ECC and NVLink errors, a contained error, the watchdog, and a context ended from
     * outside.
     */
    private static final Set<Integer> GPU_FAULTS = Set.of(214, 220, 226, LAUNCH_TIMEOUT, 709, 810, 911);

    /**
     * Matches the calls that open a GPU, load code or allocate. Drivers refuse these with nearly any status, so even a
     * status that usually means a mistake counts as an unavailable GPU.
     */
    private static final Pattern SET_UP = Pattern.compile(
            "cu(Driver|Device|Ctx|ModuleLoad|MemAlloc|MemHost|MemGetInfo|GraphInstantiate|StreamCreate|EventCreate).*");

    private DriverStatus() {}

    /** Whether the status is sticky: NVIDIA allows no more CUDA work in the process after it. */
    static boolean isSticky(int status) {
        return KERNEL_FAULTS.contains(status) || GPU_FAULTS.contains(status);
    }

    /**
     * Creates the exception for a failed call. A mistake in a call or a kernel gives a {@link CudaException}. Anything
     * else gives an {@link UnavailableException}, on which {@code auto} falls back to the CPU. If the failure
     * interrupted running work, that exception has a {@link CudaException} as its cause, which is how {@link
     * Gpu#markLostIfInterrupted} recognises it.
     */
    static RuntimeException failure(String function, int status, String name) {
        String failure = function + " failed with " + name;
        if ((WRONG_CALLS.contains(status) || KERNEL_FAULTS.contains(status))
                && !SET_UP.matcher(function).matches()) {
            return new CudaException(failure);
        }
        UnavailableException unavailable = explain(function, status, " (" + failure + ")");
        if (status != OUT_OF_MEMORY && !SET_UP.matcher(function).matches() && !function.startsWith("cuModule")) {
            unavailable.initCause(new CudaException(failure));
        }
        return unavailable;
    }

    private static UnavailableException explain(String function, int status, String detail) {
        if (function.contains("MemAllocHost") || function.contains("MemHostRegister")) {
            return CudaDriver.unavailable(
                    "the host has too little memory that it can lock for the GPU" + detail, "close other programs");
        }
        return switch (status) {
            case OUT_OF_MEMORY ->
                CudaDriver.unavailable("the GPU is out of memory" + detail, "close other programs that use it");
            case DEVICE_UNAVAILABLE ->
                CudaDriver.unavailable("the GPU is reserved by another program" + detail, "wait for that to end");
            case LAUNCH_OUT_OF_RESOURCES ->
                CudaDriver.unavailable(
                        "the GPU has too few registers for a kernel's blocks" + detail,
                        "use smaller blocks or another GPU");
            case LAUNCH_TIMEOUT ->
                CudaDriver.unavailable(
                        "the display's watchdog stopped the GPU" + detail, "start again with a smaller job");
            default -> byFunction(function, detail);
        };
    }

    private static UnavailableException byFunction(String function, String detail) {
        if (function.startsWith("cuModule")) {
            return CudaDriver.needsNvrtc(
                    "the NVIDIA driver cannot load what NVRTC compiled" + detail, "update the driver");
        }
        // A GPU whose compute mode is "prohibited" gives CUDA_ERROR_UNKNOWN.
        return function.startsWith("cuDevice")
                ? CudaDriver.unavailable(
                        "the GPU cannot be opened" + detail, "check its state and compute mode in nvidia-smi")
                : CudaDriver.unavailable("the NVIDIA driver failed" + detail, "check the GPU's state in nvidia-smi");
    }
}
