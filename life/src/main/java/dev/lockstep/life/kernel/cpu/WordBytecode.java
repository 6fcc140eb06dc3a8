package dev.lockstep.life.kernel.cpu;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.lockstep.life.circuit.Gate;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.function.Consumer;

/** Emits the bytecode for the few operations on a word of cells, which is either a {@code long} or a vector of them. */
sealed interface WordBytecode {
    /** Words of 64 bits, or vectors of 128, 256 or 512. */
    static WordBytecode of(int bits) {
        return bits == Long.SIZE ? new Scalar() : new Vector(bits);
    }

    TypeKind kind();

    /** The number of {@code long}s in a word. */
    int lanes();

    /** Loads a word onto the stack. {@code address} emits the code that pushes its array and index. */
    void load(CodeBuilder code, Consumer<CodeBuilder> address);

    /** Stores the word that a local variable holds at an array and index. */
    void store(CodeBuilder code, int local, Consumer<CodeBuilder> address);

    /** Moves the word on the stack to a new local variable, and returns its number. */
    default int storeInNewLocal(CodeBuilder code) {
        int local = code.allocateLocal(kind());
        code.storeLocal(kind(), local);
        return local;
    }

    /** Shifts each {@code long} of the word on the stack: up if the distance is positive, else down. */
    void shift(CodeBuilder code, int distance);

    /** Shifts each {@code long} of a word up or down. The stack holds the word, and above it the distance as an int. */
    void shiftByStack(CodeBuilder code, boolean up);

    /** Pushes the complement of a local variable. */
    void not(CodeBuilder code, int a);

    /** Pushes the result of a binary {@link Gate} on two local variables. */
    void gate(CodeBuilder code, int table, int a, int b);

    /** 64 cells in a {@code long}. */
    record Scalar() implements WordBytecode {
        @Override
        public TypeKind kind() {
            return TypeKind.LONG;
        }

        @Override
        public int lanes() {
            return 1;
        }

        @Override
        public void load(CodeBuilder code, Consumer<CodeBuilder> address) {
            address.accept(code);
            code.laload();
        }

        @Override
        public void store(CodeBuilder code, int local, Consumer<CodeBuilder> address) {
            address.accept(code);
            code.lload(local).lastore();
        }

        @Override
        public void shift(CodeBuilder code, int distance) {
            shiftByStack(code.loadConstant(Math.abs(distance)), distance > 0);
        }

        @Override
        public void shiftByStack(CodeBuilder code, boolean up) {
            if (up) {
                code.lshl();
            } else {
                code.lushr();
            }
        }

        @Override
        public void not(CodeBuilder code, int a) {
            code.lload(a).loadConstant(-1L).lxor();
        }

        @Override
        public void gate(CodeBuilder code, int table, int a, int b) {
            code.lload(a).lload(b);
            switch (table) {
                case Gate.AND -> code.land();
                case Gate.OR -> code.lor();
                case Gate.XOR -> code.lxor();
                default -> throw new IllegalArgumentException("not a binary gate: " + table);
            }
        }
    }

    /** A {@code LongVector}. The Vector API is named only here, and only in strings, so it need not be present. */
    record Vector(int bits) implements WordBytecode {
        private static final ClassDesc LONG_VECTOR = type("LongVector");
        private static final ClassDesc SPECIES = type("VectorSpecies");
        private static final ClassDesc OPERATORS = type("VectorOperators");
        private static final ClassDesc BINARY = type("VectorOperators$Binary");
        private static final ClassDesc ASSOCIATIVE = type("VectorOperators$Associative");
        private static final MethodTypeDesc WITH_VECTOR = MethodTypeDesc.of(LONG_VECTOR, BINARY, type("Vector"));

        private static ClassDesc type(String name) {
            return ClassDesc.of("jdk.incubator.vector", name);
        }

        @Override
        public TypeKind kind() {
            return TypeKind.REFERENCE;
        }

        @Override
        public int lanes() {
            return bits / Long.SIZE;
        }

        @Override
        public void load(CodeBuilder code, Consumer<CodeBuilder> address) {
            code.getstatic(LONG_VECTOR, "SPECIES_" + bits, SPECIES);
            address.accept(code);
            code.invokestatic(
                    LONG_VECTOR, "fromArray", MethodTypeDesc.of(LONG_VECTOR, SPECIES, CD_long.arrayType(), CD_int));
        }

        @Override
        public void store(CodeBuilder code, int local, Consumer<CodeBuilder> address) {
            code.aload(local);
            address.accept(code);
            code.invokevirtual(LONG_VECTOR, "intoArray", MethodTypeDesc.of(CD_void, CD_long.arrayType(), CD_int));
        }

        @Override
        public void shift(CodeBuilder code, int distance) {
            code.getstatic(OPERATORS, distance > 0 ? "LSHL" : "LSHR", BINARY)
                    .loadConstant((long) Math.abs(distance))
                    .invokevirtual(LONG_VECTOR, "lanewise", MethodTypeDesc.of(LONG_VECTOR, BINARY, CD_long));
        }

        @Override
        public void shiftByStack(CodeBuilder code, boolean up) {
            code.getstatic(OPERATORS, up ? "LSHL" : "LSHR", BINARY)
                    .swap()
                    .i2l()
                    .invokevirtual(LONG_VECTOR, "lanewise", MethodTypeDesc.of(LONG_VECTOR, BINARY, CD_long));
        }

        @Override
        public void not(CodeBuilder code, int a) {
            code.aload(a).invokevirtual(LONG_VECTOR, "not", MethodTypeDesc.of(LONG_VECTOR));
        }

        @Override
        public void gate(CodeBuilder code, int table, int a, int b) {
            code.aload(a);
            switch (table) {
                case Gate.AND -> code.getstatic(OPERATORS, "AND", ASSOCIATIVE);
                case Gate.OR -> code.getstatic(OPERATORS, "OR", ASSOCIATIVE);
                case Gate.XOR -> code.getstatic(OPERATORS, "XOR", ASSOCIATIVE);
                default -> throw new IllegalArgumentException("not a binary gate: " + table);
            }
            code.aload(b).invokevirtual(LONG_VECTOR, "lanewise", WITH_VECTOR);
        }
    }
}
