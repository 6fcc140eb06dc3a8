package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.kernel.x86.Avx;
import dev.lockstep.runtime.host.NativeFunction;
import dev.lockstep.runtime.host.VectorApi;
import java.util.List;
import java.util.Optional;

/** What a CPU kernel is written in. All give the same cells. */
public enum InstructionSet {
    /** Bytecode on 64-bit words. */
    WORDS(64),
    /** Bytecode that calls the Vector API, which emulates a width that the CPU lacks. */
    VECTOR_128(128),
    VECTOR_256(256),
    VECTOR_512(512),
    /** Machine code. A rule that is not a circuit gets the Vector API at the same width. */
    AVX2(256),
    AVX512(512);

    private final int bits;

    InstructionSet(int bits) {
        this.bits = bits;
    }

    /** The fastest that this process can run. */
    public static InstructionSet best() {
        if (AVX2.isAvailable()) {
            return AVX512.isAvailable() ? AVX512 : AVX2;
        }
        InstructionSet best = WORDS;
        for (InstructionSet set : List.of(VECTOR_128, VECTOR_256, VECTOR_512)) {
            best = set.bits <= VectorApi.bits() ? set : best;
        }
        return best;
    }

    /**
     * Whether this process can run it. The JVM has asked the CPU and the system which vectors they support, and has applied
     * options such as {@code -XX:UseAVX}, so its vector width decides.
     */
    public boolean isAvailable() {
        if (avx().isPresent()) {
            return NativeFunction.isSupported() && bits <= VectorApi.processorBits();
        }
        return this == WORDS || VectorApi.module().isPresent();
    }

    /** The width of its vectors. */
    public int bits() {
        return bits;
    }

    Optional<Avx> avx() {
        return Optional.ofNullable(this == AVX2 ? Avx.AVX2 : this == AVX512 ? Avx.AVX512 : null);
    }
}
