package dev.lockstep.runtime.host;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;

/**
 * Generated x86-64 machine code that Java can call. Its memory is never writable and executable at once, and is freed
 * when this object is no longer reachable.
 *
 * <p>The code follows the System V convention, as the C function {@code long f(long *words, long a, long b, long c, long d)}. The
 * garbage collector waits while it runs, so it must return within about a millisecond.
 */
public final class NativeFunction {
    private static final boolean LINUX = System.getProperty("os.name").equals("Linux");

    private static final int PROT_READ_WRITE = 3;
    private static final int PROT_READ_EXECUTE = 5;
    private static final int MAP_PRIVATE_ANONYMOUS = LINUX ? 0x22 : 0x1002;
    private static final long MAP_FAILED = -1;

    /** What is linked on first use. */
    @SuppressWarnings("restricted")
    private static final class Linked {
        /**
         * Calls any function with up to six integer arguments, since a function ignores those that it does not take. Each
         * further signature would add tens of milliseconds to a short run.
         */
        static final MethodHandle CALL = Linker.nativeLinker()
                .downcallHandle(
                        FunctionDescriptor.of(
                                JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                        Linker.Option.critical(true));

        static final MemorySegment MMAP = symbol("mmap");
        static final MemorySegment MPROTECT = symbol("mprotect");
        static final MemorySegment MUNMAP = symbol("munmap");
        static final Cleaner CLEANER = Cleaner.create();

        private static MemorySegment symbol(String name) {
            return Linker.nativeLinker().defaultLookup().findOrThrow(name);
        }
    }

    /** Finds out whether the system lets a process make memory executable, which a security policy can forbid. */
    private static final class Permitted {
        static final boolean VALUE = !map(new byte[1]).equals(MemorySegment.NULL);
    }

    private record Unmapper(MemorySegment memory) implements Runnable {
        @Override
        public void run() {
            invoke(Linked.MUNMAP, memory, memory.byteSize(), 0, 0, 0);
        }
    }

    private final MemorySegment entry;

    /** Loads code, if {@link #isSupported}. */
    public NativeFunction(byte[] code) {
        entry = map(code);
        if (entry.equals(MemorySegment.NULL)) {
            throw new OutOfMemoryError("the system has no memory for " + code.length + " bytes of machine code");
        }
        Linked.CLEANER.register(this, new Unmapper(entry));
    }

    /** Whether this is Linux or macOS on x86-64, and both the JVM's options and the system allow generated code. */
    public static boolean isSupported() {
        String processor = System.getProperty("os.arch");
        return (processor.equals("amd64") || processor.equals("x86_64"))
                && (LINUX || System.getProperty("os.name").equals("Mac OS X"))
                && NativeFunction.class.getModule().isNativeAccessEnabled()
                && Permitted.VALUE;
    }

    /** Copies code to executable memory. Returns the null address if the system refuses. */
    @SuppressWarnings("restricted")
    private static MemorySegment map(byte[] code) {
        long address = invoke(Linked.MMAP, MemorySegment.NULL, code.length, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1);
        if (address == MAP_FAILED) {
            return MemorySegment.NULL;
        }
        MemorySegment memory = MemorySegment.ofAddress(address).reinterpret(code.length);
        memory.copyFrom(MemorySegment.ofArray(code));
        if ((int) invoke(Linked.MPROTECT, memory, code.length, PROT_READ_EXECUTE, 0, 0) != 0) {
            new Unmapper(memory).run();
            return MemorySegment.NULL;
        }
        return memory;
    }

    /** Runs the code. Nothing checks its accesses, so the caller must check the arguments against the array's length. */
    public long call(long[] words, long a, long b, long c, long d) {
        try {
            return invoke(entry, MemorySegment.ofArray(words), a, b, c, d);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private static long invoke(MemorySegment function, MemorySegment pointer, long a, long b, long c, long d) {
        try {
            return (long) Linked.CALL.invokeExact(function, pointer, a, b, c, d, 0L);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException("native code cannot throw", e);
        }
    }
}
