package dev.lockstep.runtime.host;

import java.util.Optional;

/**
 * Loads the JDK's incubating Vector API on first use, if it is available.
 *
 * <p>{@code --add-modules jdk.incubator.vector} works, but it makes the JVM print a warning at every start and turns
 * off part of class-data sharing. The launchers therefore export {@code jdk.internal.module} to Lockstep instead. This
 * class then loads the module itself, and only when a job is large enough to need it.
 */
public final class VectorApi {
    /** Set this system property in a process that records a start-up cache, which fails if a module is loaded late. */
    public static final String TRAINING = "lockstep.training";

    private static final String MODULE = "jdk.incubator.vector";

    private static final class Loaded {
        static final Optional<Module> VECTORS = find();
        static final int BITS = VECTORS.map(VectorApi::preferredBits).orElse(Long.SIZE);
    }

    private VectorApi() {}

    /** The width of this CPU's vectors, or 64 if the API is absent. */
    public static int bits() {
        return Loaded.BITS;
    }

    /**
     * Like {@link #bits}, for code that does not call the API. Where the launcher has exported {@code jdk.internal.vm.vector},
     * it asks the JVM directly, and so saves the time to load the module.
     */
    public static int processorBits() {
        try {
            Object lanes = Class.forName("jdk.internal.vm.vector.VectorSupport")
                    .getMethod("getMaxLaneCount", Class.class)
                    .invoke(null, long.class);
            return Math.max(1, (Integer) lanes) * Long.SIZE;
        } catch (ReflectiveOperationException notExported) {
            return bits();
        }
    }

    /**
     * The API's module, if it is available. A module that uses the API must first add it to the modules that it reads.
     */
    public static Optional<Module> module() {
        return Loaded.VECTORS;
    }

    private static Optional<Module> find() {
        Optional<Module> booted = ModuleLayer.boot().findModule(MODULE);
        if (booted.isPresent() || Boolean.getBoolean(TRAINING)) {
            return booted;
        }
        try {
            return Optional.of((Module) Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, MODULE));
        } catch (ReflectiveOperationException notExportedOrAbsent) {
            System.getLogger(VectorApi.class.getName())
                    .log(
                            System.Logger.Level.INFO,
                            "Lockstep is using 64-bit words. For SIMD, start Java with --add-modules " + MODULE);
            return Optional.empty();
        }
    }

    private static int preferredBits(Module vectors) {
        try {
            VectorApi.class.getModule().addReads(vectors);
            Class<?> shape = Class.forName(MODULE + ".VectorShape", true, vectors.getClassLoader());
            Object preferred = shape.getMethod("preferredShape").invoke(null);
            return (Integer) shape.getMethod("vectorBitSize").invoke(preferred);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the Vector API is not as in Java 25", e);
        }
    }
}
