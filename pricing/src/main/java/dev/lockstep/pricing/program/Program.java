package dev.lockstep.pricing.program;

import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The instructions that compute one sample, without the numbers of any particular option. Options of one kind have
 * equal programs, and so share a kernel and a launch. Constants and parameters come first in the code.
 *
 * @param outputs the instructions whose results are summed: the control variate, and then the quantities to estimate
 * @param antithetic whether a sample is the mean of two paths with opposite draws
 */
public record Program(List<Instruction> code, List<Integer> outputs, boolean antithetic) implements Serializable {
    /** One instance of each program that has been serialized and is still in use. */
    private static final Map<Program, WeakReference<Program>> CANONICAL = new WeakHashMap<>();

    /** Returns the number of paths in one sample. */
    public int paths() {
        return antithetic ? 2 : 1;
    }

    /**
     * Replaces equal programs with one instance when they are serialized. A stream writes each instance only once, so a
     * message about thousands of options holds one copy of each program.
     */
    private Object writeReplace() {
        synchronized (CANONICAL) {
            WeakReference<Program> known = CANONICAL.get(this);
            Program canonical = known == null ? null : known.get();
            if (canonical != null) {
                return canonical;
            }
            CANONICAL.put(this, new WeakReference<>(this));
            return this;
        }
    }
}
