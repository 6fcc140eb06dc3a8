package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.kernel.count.BitCircuit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * The body of a {@link WordLoop}, in the instructions that a CPU has. Equal bodies share one compiled loop.
 *
 * @param instructions each of which refers to the results of earlier ones by their index
 */
record LoopCode(List<Instruction> instructions) {
    /**
     * Past about 300 vector operations in a method the JIT stops inlining, and boxed vectors are a hundred times slower. So a
     * longer body is split.
     */
    private static final int MAX_OPERATIONS = 200;

    /**
     * A word in memory, at a fixed distance from one of the places that the loop's caller names.
     *
     * @param shift the bits to skip into that word, which the next word makes up for, or {@link #SHIFT_OF_PLACE}
     */
    record Address(int place, int offset, int shift) {
        /** Stands for the shift that the caller gives with the place. */
        static final int SHIFT_OF_PLACE = -1;
    }

    sealed interface Instruction {}

    /** The address has no shift, or that of its place. */
    record Load(Address address) implements Instruction {}

    record Store(Address address, int value) implements Instruction {}

    record Not(int a) implements Instruction {}

    /** Shifts up if the distance is positive, else down. */
    record Shift(int a, int distance) implements Instruction {}

    /** One of the binary gates of {@link dev.lockstep.life.circuit.Gate}. */
    record Binary(int table, int a, int b) implements Instruction {}

    /** Translates a circuit whose outputs go to the given addresses. All loads come before the first store. */
    static LoopCode of(BitCircuit<Address> circuit, int[] outputs, List<Address> targets) {
        return new LoopCode(new GateLowering(circuit).instructions(outputs, targets));
    }

    /** The number of vector operations. */
    int operations() {
        return instructions.stream().mapToInt(LoopCode::operations).sum();
    }

    private static int operations(Instruction instruction) {
        return instruction instanceof Load(Address address) && address.shift != 0 ? 5 : 1;
    }

    /** One more than the largest offset that it uses from a place. */
    int extent(int place) {
        return addresses().stream()
                .filter(address -> address.place == place)
                .mapToInt(address -> address.offset + 1)
                .reduce(0, Math::max);
    }

    List<Address> addresses() {
        var addresses = new ArrayList<Address>();
        for (Instruction instruction : instructions) {
            if (instruction instanceof Load(Address address)) {
                addresses.add(address);
            } else if (instruction instanceof Store store) {
                addresses.add(store.address);
            }
        }
        return addresses;
    }

    /**
     * Splits the body into loops that are short enough, and are to run one after another. A value that a later loop needs is
     * stored at the given place, each {@code pitch} words after the last.
     */
    List<LoopCode> split(int place, int pitch) {
        var parts = new ArrayList<Part>();
        var saved = new HashMap<Integer, Address>();
        for (int index = 0; index < instructions.size(); index++) {
            if (parts.isEmpty() || parts.getLast().operations >= MAX_OPERATIONS) {
                parts.add(new Part());
            }
            Part part = parts.getLast();
            IntUnaryOperator local = value -> {
                if (!part.indexes.containsKey(value)) {
                    if (!saved.containsKey(value)) {
                        saved.put(value, new Address(place, saved.size() * pitch, 0));
                        Part owner = parts.stream()
                                .filter(earlier -> earlier.indexes.containsKey(value))
                                .findFirst()
                                .orElseThrow();
                        owner.list.add(new Store(saved.get(value), owner.indexOf(value)));
                    }
                    part.add(value, new Load(Objects.requireNonNull(saved.get(value))));
                }
                return part.indexOf(value);
            };
            part.add(
                    index,
                    switch (instructions.get(index)) {
                        case Load load -> load;
                        case Store(Address address, int value) -> new Store(address, local.applyAsInt(value));
                        case Not(int a) -> new Not(local.applyAsInt(a));
                        case Shift(int a, int distance) -> new Shift(local.applyAsInt(a), distance);
                        case Binary(int table, int a, int b) ->
                            new Binary(table, local.applyAsInt(a), local.applyAsInt(b));
                    });
        }
        return parts.stream().map(part -> new LoopCode(part.list)).toList();
    }

    /** One of the loops of a split body. */
    private static final class Part {
        final List<Instruction> list = new ArrayList<>();

        /** Where it has each value of the whole body. */
        final Map<Integer, Integer> indexes = new HashMap<>();

        int operations;

        void add(int value, Instruction instruction) {
            indexes.put(value, list.size());
            list.add(instruction);
            operations += LoopCode.operations(instruction);
        }

        int indexOf(int value) {
            return Objects.requireNonNull(indexes.get(value));
        }
    }
}
