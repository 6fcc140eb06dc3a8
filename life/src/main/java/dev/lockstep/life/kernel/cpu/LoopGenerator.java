package dev.lockstep.life.kernel.cpu;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.lockstep.life.circuit.Gate;
import dev.lockstep.life.kernel.cpu.LoopCode.Address;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Writes {@link LoopCode} as the bytecode of a {@link WordLoop}. */
final class LoopGenerator {
    private static final int WORDS = 1;
    private static final int PLACES = 2;
    private static final int COUNT = 3;

    /** Every index fits this mask. It tells the JIT that an index cannot overflow, so offsets become part of addresses. */
    static final int INDEX_MASK = (1 << 29) - 1;

    /** The local variables of a place. */
    private record Place(int first, int shift, int index) {}

    private final WordBytecode word;
    private final CodeBuilder code;
    private final Map<Integer, Place> places = new TreeMap<>();

    private LoopGenerator(WordBytecode word, CodeBuilder code) {
        this.word = word;
        this.code = code;
    }

    /** Generates a loop for words of 64 bits, or for vectors of 128, 256 or 512. */
    static WordLoop generate(LoopCode body, int bits) {
        WordBytecode word = WordBytecode.of(bits);
        return GeneratedClasses.implement(
                WordLoop.class,
                bits,
                "run",
                MethodTypeDesc.of(CD_void, CD_long.arrayType(), CD_int.arrayType(), CD_int),
                code -> new LoopGenerator(word, code).run(body));
    }

    private void run(LoopCode body) {
        for (Address address : body.addresses()) {
            places.computeIfAbsent(
                    address.place(),
                    place -> new Place(argument(2 * place), argument(2 * place + 1), code.allocateLocal(TypeKind.INT)));
        }
        int done = code.allocateLocal(TypeKind.INT);
        code.iconst_0().istore(done);
        Label loop = code.newBoundLabel();
        for (Place place : places.values()) {
            code.iload(place.first).iload(done).iadd().loadConstant(INDEX_MASK).iand();
            code.istore(place.index);
        }
        var results = new ArrayList<Integer>();
        for (LoopCode.Instruction instruction : body.instructions()) {
            results.add(emit(instruction, results));
        }
        code.iinc(done, word.lanes()).iload(done).iload(COUNT).if_icmplt(loop).return_();
    }

    private int argument(int index) {
        int local = code.allocateLocal(TypeKind.INT);
        code.aload(PLACES).loadConstant(index).iaload().istore(local);
        return local;
    }

    /** Emits an instruction, and returns the local that holds its result. */
    private int emit(LoopCode.Instruction instruction, List<Integer> results) {
        switch (instruction) {
            case LoopCode.Load(Address address) -> load(address);
            case LoopCode.Not(int a) -> word.not(code, results.get(a));
            case LoopCode.Shift(int a, int distance) ->
                word.shift(code.loadLocal(word.kind(), results.get(a)), distance);
            case LoopCode.Binary(int table, int a, int b) -> word.gate(code, table, results.get(a), results.get(b));
            case LoopCode.Store(Address address, int value) -> {
                word.store(code, results.get(value), at(address, 0));
                return results.get(value);
            }
        }
        return word.storeInNewLocal(code);
    }

    private void load(Address address) {
        word.load(code, at(address, 0));
        if (address.shift() == Address.SHIFT_OF_PLACE) {
            int shift = placeOf(address).shift;
            code.iload(shift);
            word.shiftByStack(code, false);
            int low = word.storeInNewLocal(code);
            word.load(code, at(address, 1));
            code.loadConstant(Long.SIZE).iload(shift).isub();
            word.shiftByStack(code, true);
            word.gate(code, Gate.OR, low, word.storeInNewLocal(code));
        }
    }

    private Consumer<CodeBuilder> at(Address address, int further) {
        return builder -> builder.aload(WORDS)
                .iload(placeOf(address).index)
                .loadConstant(address.offset() + further)
                .iadd();
    }

    private Place placeOf(Address address) {
        return Objects.requireNonNull(places.get(address.place()));
    }
}
