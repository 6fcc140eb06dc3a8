package dev.lockstep.runtime.cuda;

import dev.lockstep.runtime.UnavailableException;
import java.util.Set;
import java.util.regex.Pattern;

/** What the driver's statuses mean. The numbers are those of {@code CUresult} in {@code cuda.h}. */
final class DriverStatus {
    private static final int OUT_OF_MEMORY = 2;
    private static final int DEVICE_UNAVAILABLE = 46;
    private static final int LAUNCH_OUT_OF_RESOURCES = 701;
    private static final int LAUNCH_TIMEOUT = 702;

    /** An invalid value, an invalid handle, a name that is not found, and a broken stream capture. */
    private static final Set<Integer> WRONG_CALLS = Set.of(1, 400, 500, 900, 901);

    /** An illegal address, a failed assertion, a damaged stack, an illegal instruction and their like. */
    private static final Set<Integer> KERNEL_FAULTS = Set.of(700, 710, 714, 715, 716, 717, 718, 719, 721);

    /** Uncorrectable ECC and NVLink errors, a contained error, the watchdog, and a context that was ended from outside. */
    private static final Set<Integer> GPU_FAULTS = Set.of(214, 220, 226, LAUNCH_TIMEOUT, 709, 810, 911);

    /** The calls that open a card, load code or allocate. Drivers refuse these with nearly any status. */
    private static final Pattern SET_UP = Pattern.compile(
            "cu(Driver|Device|Ctx|ModuleLoad|MemAlloc|MemHost|MemGetInfo|GraphInstantiate|StreamCreate|EventCreate).*");

    private DriverStatus() {}

    /** Whether the status is sticky: NVIDIA allows no more CUDA work in the process after it. */
    static boolean isSticky(int status) {
        return KERNEL_FAULTS.contains(status) || GPU_FAULTS.contains(status);
    }

    /**
     * A {@link CudaException} for a mistake in our calls or kernels. Anything else is an {@link UnavailableException}, which
     * also sends {@code auto} to the CPU. If it broke off work that was under way, it has a {@link CudaException} as its cause.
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
                        "use smaller blocks or another card");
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
        // A card whose compute mode is "prohibited" gives CUDA_ERROR_UNKNOWN.
        return function.startsWith("cuDevice")
                ? CudaDriver.unavailable(
                        "the GPU cannot be opened" + detail, "check its state and compute mode in nvidia-smi")
                : CudaDriver.unavailable("the NVIDIA driver failed" + detail, "check the card's state in nvidia-smi");
    }
}
