package dev.lockstep.life.kernel.x86;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Gate;
import dev.lockstep.life.circuit.Netlist;
import dev.lockstep.life.kernel.x86.Assembler.Label;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Vector code that runs from top to bottom, written with any number of values. {@link #emit} gives them registers. No
 * value outlives the block, so what a loop carries from one round to the next is kept in memory.
 */
final class VectorBlock {
    /** An instruction, which also stands for its result. */
    static final class Value {
        /** Null for an instruction that uses no vector. */
        final @Nullable VectorOp op;

        final Value[] operands;
        int immediate;

        /** Where a load or a store goes. */
        @Nullable
        Address address;

        /** Memory that holds the value for as long as the block needs it. */
        @Nullable
        Address home;

        /** What a scalar instruction sets or counts down. */
        @Nullable
        Register scalar;

        @Nullable
        Label exit;

        /** The positions of the instructions that are still to read it, with the next one last. */
        final List<Integer> uses = new ArrayList<>();

        private Value(@Nullable VectorOp op, Value... operands) {
            this.op = op;
            this.operands = operands;
        }
    }

    private final Assembler assembler;
    private final List<Value> instructions = new ArrayList<>();

    /** For two AVX2 vectors, the high half of the first with the low half of the second. */
    private final Map<List<Value>, Value> middles = new HashMap<>();

    VectorBlock(Assembler assembler) {
        this.assembler = assembler;
    }

    /** Writes the block's instructions, without those whose results are not used. */
    void emit() {
        new RegisterAllocator(assembler).emit(instructions);
    }

    Value load(Address address) {
        Value value = add(new Value(VectorOp.LOAD));
        value.address = address;
        return value;
    }

    /** A value in the stack frame, which is loaded when it is needed. It must not be overwritten before its last use. */
    Value stored(Address address) {
        var value = new Value(VectorOp.LOAD);
        value.home = address;
        return value;
    }

    void store(Address address, Value value) {
        add(new Value(VectorOp.STORE, value)).address = address;
    }

    /** Loads a general register, for the addresses of later instructions. */
    void loadPointer(Register to, Address from) {
        Value instruction = add(new Value(null));
        instruction.scalar = to;
        instruction.address = from;
    }

    /** Subtracts one from a register, and leaves the block if that makes it 0. */
    void countDown(Register counter, Label exit) {
        Value instruction = add(new Value(null));
        instruction.scalar = counter;
        instruction.exit = exit;
    }

    Value apply(VectorOp op, Value a, Value b) {
        return add(new Value(op, a, b));
    }

    /** Shifts each lane up if the distance is positive, and else down. */
    Value shift(Value value, int distance) {
        // More of a core's ports can add than shift.
        return distance == 1
                ? apply(VectorOp.ADD, value, value)
                : with(Math.abs(distance), new Value(distance > 0 ? VectorOp.SHIFT_UP : VectorOp.SHIFT_DOWN, value));
    }

    Value or(Value a, Value b, Value c) {
        return assembler.avx == Avx.AVX512
                ? gate(Gate.A | Gate.B | Gate.C, a, b, c)
                : apply(VectorOp.OR, apply(VectorOp.OR, a, b), c);
    }

    /** A gate of the instruction set's {@link Avx#gateSet}. */
    Value gate(int table, Value a, Value b, Value c) {
        return switch (table) {
            case Gate.ZERO -> apply(VectorOp.XOR, a, a);
            case Gate.AND -> apply(VectorOp.AND, a, b);
            case Gate.OR -> apply(VectorOp.OR, a, b);
            case Gate.XOR -> apply(VectorOp.XOR, a, b);
            case Gate.AND_NOT -> apply(VectorOp.AND_NOT, a, b);
            default -> {
                if (assembler.avx != Avx.AVX512) {
                    throw new IllegalArgumentException("AVX2 has no gate " + table);
                }
                yield with(table, new Value(VectorOp.TERNARY, a, b, c));
            }
        };
    }

    /** Applies a netlist to its inputs, and returns its outputs. */
    List<Value> apply(Netlist netlist, List<Value> inputs) {
        var values = new ArrayList<>(inputs);
        for (Gate gate : netlist.gates()) {
            values.add(gate(gate.table(), values.get(gate.a()), values.get(gate.b()), values.get(gate.c())));
        }
        var outputs = new ArrayList<Value>();
        for (int output : netlist.outputs()) {
            outputs.add(values.get(output));
        }
        return outputs;
    }

    /** Applies the second stage of a circuit to the signals of three lines. */
    List<Value> applyCell(Circuit circuit, List<Value> before, List<Value> own, List<Value> after) {
        var signals = new ArrayList<>(before);
        signals.addAll(own);
        signals.addAll(after);
        return apply(circuit.cell(), signals);
    }

    /** Transposes as many vectors as each has lanes: lane j of vector i becomes lane i of vector j. */
    Value[] transpose(Value[] vectors) {
        int half = vectors.length / 2;
        Value[] result = vectors;
        // Each round sorts the even lanes, or pairs of lanes, of two vectors into one, and the odd ones into another.
        for (int round = 1; round < vectors.length; round *= 2) {
            var sorted = new Value[vectors.length];
            for (int i = 0; i < half; i++) {
                Value a = result[2 * i];
                Value b = result[2 * i + 1];
                sorted[i] = round == 1 ? apply(VectorOp.UNPACK_LOW, a, b) : pairs(a, b, false);
                sorted[half + i] = round == 1 ? apply(VectorOp.UNPACK_HIGH, a, b) : pairs(a, b, true);
            }
            result = sorted;
        }
        return result;
    }

    /** Takes as many vectors as each has lanes. Lane i of the result is the OR of all lanes of vector i. */
    Value orLanes(Value[] vectors) {
        Value[] rest = vectors.clone();
        for (int count = vectors.length; count > 1; count /= 2) {
            for (int i = 0; i < count / 2; i++) {
                Value a = rest[2 * i];
                Value b = rest[2 * i + 1];
                rest[i] = count == vectors.length
                        ? apply(VectorOp.OR, apply(VectorOp.UNPACK_LOW, a, b), apply(VectorOp.UNPACK_HIGH, a, b))
                        : apply(VectorOp.OR, pairs(a, b, false), pairs(a, b, true));
            }
        }
        return rest[0];
    }

    /** A vector of consecutive lanes of one vector followed by another, from lane {@code first} on. AVX2 allows lanes 1 and 3. */
    Value lanesFrom(int first, Value low, Value high) {
        if (assembler.avx == Avx.AVX512) {
            return with(first, new Value(VectorOp.ALIGN_LANES, high, low));
        }
        Value middle = middles.computeIfAbsent(
                List.of(low, high), _ -> with(0x21, new Value(VectorOp.PERMUTE_PAIRS, low, high)));
        return with(
                Long.BYTES,
                first == 1
                        ? new Value(VectorOp.ALIGN_BYTES, middle, low)
                        : new Value(VectorOp.ALIGN_BYTES, high, middle));
    }

    /** The bits of {@code a} under a mask, and elsewhere those of {@code b}. */
    Value select(Value mask, Value a, Value b) {
        return assembler.avx == Avx.AVX512
                ? gate((Gate.A & Gate.B) | (~Gate.A & Gate.C), mask, a, b)
                : apply(VectorOp.OR, apply(VectorOp.AND, mask, a), apply(VectorOp.AND_NOT, mask, b));
    }

    /** The even or the odd pairs of lanes of one vector, followed by those of another. */
    private Value pairs(Value a, Value b, boolean odd) {
        return assembler.avx == Avx.AVX512
                ? with(odd ? 0xDD : 0x88, new Value(VectorOp.SHUFFLE_PAIRS, a, b))
                : with(odd ? 0x31 : 0x20, new Value(VectorOp.PERMUTE_PAIRS, a, b));
    }

    private Value with(int immediate, Value instruction) {
        instruction.immediate = immediate;
        return add(instruction);
    }

    private Value add(Value instruction) {
        instructions.add(instruction);
        return instruction;
    }
}
