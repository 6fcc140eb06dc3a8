package dev.lockstep.life.kernel.x86;

import dev.lockstep.life.circuit.GateSet;

/** The vector instruction sets for which there is machine code. */
public enum Avx {
    AVX2(4, 16, GateSet.BINARY_WITH_AND_NOT),
    /** Only the instructions of AVX-512 F are used. */
    AVX512(8, 32, GateSet.TERNARY);

    private final int lanes;
    private final GateSet gateSet;
    final int registers;

    Avx(int lanes, int registers, GateSet gateSet) {
        this.lanes = lanes;
        this.registers = registers;
        this.gateSet = gateSet;
    }

    /** The number of {@code long}s in a vector. */
    public int lanes() {
        return lanes;
    }

    /** The gates that take one instruction. */
    public GateSet gateSet() {
        return gateSet;
    }

    int bytes() {
        return lanes * Long.BYTES;
    }
}
