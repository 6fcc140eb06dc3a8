package dev.lockstep.life.kernel.x86;

import static java.util.Objects.requireNonNull;

import dev.lockstep.life.kernel.x86.VectorBlock.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the values of one {@link VectorBlock} their registers, and writes its instructions. When no register is free, the
 * value whose next use is furthest away moves to the stack frame.
 */
final class RegisterAllocator {
    private final Assembler assembler;

    /** The value in each register. */
    private final @Nullable Value[] held;

    /** The places in the frame that this block has allocated, and those of them that are free again. */
    private final List<Address> slots = new ArrayList<>();

    private final List<Address> freeSlots = new ArrayList<>();

    RegisterAllocator(Assembler assembler) {
        this.assembler = assembler;
        held = new Value[assembler.avx.registers];
    }

    void emit(List<Value> instructions) {
        for (int position = instructions.size() - 1; position >= 0; position--) {
            if (isNeeded(instructions.get(position))) {
                for (Value operand : instructions.get(position).operands) {
                    operand.uses.add(position);
                }
            }
        }
        for (Value instruction : instructions) {
            if (instruction.op == null) {
                emitScalar(instruction);
            } else if (isNeeded(instruction)) {
                emitVector(instruction.op, instruction);
            }
        }
    }

    private static boolean isNeeded(Value instruction) {
        return instruction.op == VectorOp.STORE || !instruction.uses.isEmpty();
    }

    private void emitScalar(Value instruction) {
        Register register = requireNonNull(instruction.scalar);
        if (instruction.exit == null) {
            assembler.load(register, requireNonNull(instruction.address));
        } else {
            assembler.add(register, -1);
            assembler.jumpIfZero(instruction.exit);
        }
    }

    private void emitVector(VectorOp op, Value instruction) {
        int[] sources = new int[instruction.operands.length];
        // No operand is evicted for another, because no value's next use is sooner than theirs.
        for (int i = 0; i < sources.length; i++) {
            sources[i] = registerOf(instruction.operands[i]);
        }
        if (op == VectorOp.TERNARY) {
            emitTernary(instruction, sources);
            return;
        }
        release(instruction.operands, sources);
        if (op == VectorOp.STORE) {
            assembler.vector(op, sources[0], requireNonNull(instruction.address));
            return;
        }
        int target = freeRegister();
        held[target] = instruction;
        if (op == VectorOp.LOAD) {
            assembler.vector(op, target, requireNonNull(instruction.address));
        } else {
            assembler.vector(op, target, sources[0], sources[sources.length - 1], instruction.immediate);
        }
    }

    /** The instruction overwrites its first operand, so one that is not needed again goes first, or else a copy. */
    private void emitTernary(Value instruction, int[] sources) {
        int first = sources.length - 1;
        while (first >= 0 && !isLastUse(instruction.operands[first])) {
            first--;
        }
        int target = first >= 0 ? sources[first] : freeRegister();
        if (first < 0) {
            first = 0;
            assembler.vector(VectorOp.LOAD, target, 0, sources[0], 0);
        }
        release(instruction.operands, sources);
        held[target] = instruction;
        assembler.vector(
                VectorOp.TERNARY,
                target,
                sources[(first + 1) % 3],
                sources[(first + 2) % 3],
                rotateOperands(instruction.immediate, first));
    }

    private static boolean isLastUse(Value operand) {
        return operand.uses.getFirst().equals(operand.uses.getLast());
    }

    /** The truth table of the same gate when its operands are given from number {@code first} on, in a circle. */
    private static int rotateOperands(int table, int first) {
        int rotated = 0;
        for (int row = 0; row < 8; row++) {
            int original = (row | row << 3) >> first & 7;
            rotated |= (table >> original & 1) << row;
        }
        return rotated;
    }

    /** Frees the registers and the stack slots of the operands that are not needed again. */
    private void release(Value[] operands, int[] registers) {
        for (int i = 0; i < operands.length; i++) {
            operands[i].uses.removeLast();
            if (operands[i].uses.isEmpty()) {
                held[registers[i]] = null;
                Address home = operands[i].home;
                if (home != null && slots.contains(home)) {
                    freeSlots.add(home);
                }
            }
        }
    }

    private int registerOf(Value value) {
        for (int register = 0; register < held.length; register++) {
            if (held[register] == value) {
                return register;
            }
        }
        int register = freeRegister();
        assembler.vector(VectorOp.LOAD, register, requireNonNull(value.home));
        held[register] = value;
        return register;
    }

    private int freeRegister() {
        int furthest = 0;
        int furthestUse = -1;
        for (int register = 0; register < held.length; register++) {
            Value value = held[register];
            if (value == null) {
                return register;
            }
            if (value.uses.getLast() > furthestUse) {
                furthestUse = value.uses.getLast();
                furthest = register;
            }
        }
        Value evicted = requireNonNull(held[furthest]);
        if (evicted.home == null) {
            if (freeSlots.isEmpty()) {
                slots.add(assembler.allocate(1));
                freeSlots.add(slots.getLast());
            }
            evicted.home = freeSlots.removeLast();
            assembler.vector(VectorOp.STORE, furthest, evicted.home);
        }
        held[furthest] = null;
        return furthest;
    }
}
