package dev.lockstep.life.kernel.cpu;

import static dev.lockstep.life.kernel.count.BitCircuit.TRUE;
import static dev.lockstep.life.kernel.count.BitCircuit.isComplement;
import static dev.lockstep.life.kernel.count.BitCircuit.isConstant;

import dev.lockstep.life.circuit.Gate;
import dev.lockstep.life.kernel.count.BitCircuit;
import dev.lockstep.life.kernel.cpu.LoopCode.Address;
import dev.lockstep.life.kernel.cpu.LoopCode.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns the three-input gates of a {@link BitCircuit} into and, or and exclusive or. A complement takes no instruction: it
 * is carried along with the value, and only a store may need to undo it.
 */
final class GateLowering {
    /** The result of an instruction, or its complement. */
    private record Value(int index, boolean complement) {
        Value complementIf(boolean condition) {
            return new Value(index, complement != condition);
        }
    }

    private final BitCircuit<Address> circuit;
    private final List<Instruction> instructions = new ArrayList<>();
    private final Map<Instruction, Integer> indexes = new HashMap<>();
    private final Map<Integer, Value> nodes = new HashMap<>();

    GateLowering(BitCircuit<Address> circuit) {
        this.circuit = circuit;
    }

    List<Instruction> instructions(int[] outputs, List<Address> targets) {
        // An input is loaded by its first gate, so that it takes a register for as short a time as possible.
        circuit.neededFor(outputs).stream()
                .filter(signal -> !(circuit.node(signal) instanceof BitCircuit.Input))
                .forEach(this::value);
        var stores = new ArrayList<Instruction>();
        for (int i = 0; i < outputs.length; i++) {
            Value value = isConstant(outputs[i]) ? constant(outputs[i], targets.get(i)) : value(outputs[i]);
            stores.add(new LoopCode.Store(
                    targets.get(i), value.complement ? add(new LoopCode.Not(value.index)) : value.index));
        }
        instructions.addAll(stores);
        return instructions;
    }

    /** The exclusive or of any word with itself is 0. */
    private Value constant(int signal, Address anyWord) {
        int word = add(new LoopCode.Load(anyWord));
        return new Value(gate(Gate.XOR, word, word), signal == TRUE);
    }

    private Value value(int signal) {
        Value value = nodes.get(BitCircuit.number(signal));
        if (value == null) {
            value = switch (circuit.node(signal)) {
                case BitCircuit.Input<Address>(Address address) -> new Value(load(address), false);
                case BitCircuit.Parity<Address>(int a, int b, int c) ->
                    xor(isConstant(a) ? value(b) : xor(value(a), value(b)), value(c));
                case BitCircuit.Majority<Address>(int a, int b, int c)
                when isConstant(a) ->
                    and(value(b).complementIf(a == TRUE), value(c).complementIf(a == TRUE))
                            .complementIf(a == TRUE);
                case BitCircuit.Majority<Address>(int a, int b, int c) -> majority(value(a), value(b), value(c));
            };
            nodes.put(BitCircuit.number(signal), value);
        }
        return value.complementIf(isComplement(signal));
    }

    /** Inputs with fixed shifts into the same words share their loads. */
    private int load(Address address) {
        if (address.shift() <= 0) {
            return add(new LoopCode.Load(address));
        }
        int low = load(new Address(address.place(), address.offset(), 0));
        int high = load(new Address(address.place(), address.offset() + 1, 0));
        return gate(
                Gate.OR,
                add(new LoopCode.Shift(low, -address.shift())),
                add(new LoopCode.Shift(high, Long.SIZE - address.shift())));
    }

    private Value xor(Value a, Value b) {
        return new Value(gate(Gate.XOR, a.index, b.index), a.complement != b.complement);
    }

    private Value and(Value a, Value b) {
        if (a.complement == b.complement) {
            return new Value(gate(a.complement ? Gate.OR : Gate.AND, a.index, b.index), a.complement);
        }
        return new Value(gate(Gate.XOR, a.complement ? b.index : a.index, gate(Gate.AND, a.index, b.index)), false);
    }

    /** Each form uses the exclusive or of a and b, which the same adder's parity needs anyway. */
    private Value majority(Value a, Value b, Value c) {
        if (a.complement == b.complement) {
            return flipWhereBothDiffer(a.complement == c.complement ? a : b, a, b, c);
        }
        return a.complement == c.complement ? flipWhereBothDiffer(c, a, b, c) : flipWhereBothDiffer(c, b, a, c);
    }

    /** Flips {@code base} where the stored word of {@code pivot} differs from those of both others. */
    private Value flipWhereBothDiffer(Value base, Value pivot, Value first, Value second) {
        int both = gate(Gate.AND, gate(Gate.XOR, pivot.index, first.index), gate(Gate.XOR, pivot.index, second.index));
        return new Value(gate(Gate.XOR, base.index, both), base.complement);
    }

    private int gate(int table, int a, int b) {
        return add(new LoopCode.Binary(table, Math.min(a, b), Math.max(a, b)));
    }

    private int add(Instruction instruction) {
        return indexes.computeIfAbsent(instruction, _ -> {
            instructions.add(instruction);
            return instructions.size() - 1;
        });
    }
}
