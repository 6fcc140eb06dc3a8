package dev.lockstep.runtime;

/**
 * A change of options that may get round an {@link UnavailableException}. A program can apply one itself, or name its own
 * control for it. Later releases may add remedies.
 */
public enum Remedy {
    USE_CPU("use the CPU"),
    USE_GPU("use a GPU"),
    USE_AUTO_ENGINE("let the engine be chosen automatically"),
    USE_DENSE_ENGINE("use the dense engine"),
    USE_HASHLIFE_ENGINE("use the HashLife engine"),
    RAISE_MEMORY_LIMIT("raise the memory limit"),
    RAISE_GPU_MEMORY_LIMIT("raise the GPU memory limit"),
    RAISE_JAVA_HEAP("give Java a larger heap"),
    INSTALL_NVRTC("install NVRTC as docs/install.md explains"),
    USE_FEWER_PARTICLES("use fewer particles"),
    SKIP_SAVING("run without saving"),
    SKIP_VERIFICATION("run without verification");

    private final String advice;

    Remedy(String advice) {
        this.advice = advice;
    }

    /** The remedy in plain words, such as "use the CPU". */
    public String advice() {
        return advice;
    }
}
