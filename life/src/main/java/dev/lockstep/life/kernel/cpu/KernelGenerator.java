package dev.lockstep.life.kernel.cpu;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Gate;
import dev.lockstep.life.circuit.Netlist;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes a circuit whose lines are rows as a {@link ColumnKernel}. The generated method is:
 *
 * <pre>
 * before = line(next row); own = line(next row);
 * repeat rows times:
 *     after = line(next row);
 *     store cell(before, own, after);
 *     before = own; own = after;
 * </pre>
 *
 * <p>Each value is a local variable and nothing is passed to another method of ours, so the JIT keeps vectors in
 * registers.
 */
final class KernelGenerator {
    private static final int WORDS = 1;
    private static final int FROM = 2;
    private static final int ROWS = 3;

    /**
     * A kernel with at most this many gates reads its first two rows before its loop. Past about 300 vector operations
     * in a method the JIT stops inlining, and boxed vectors are a hundred times slower. So a larger kernel has no code
     * before its loop, and skips the first two stores instead.
     */
    private static final int MAX_GATES_TO_PRIME = 64;

    /** The loads and shifts for one plane of a row count as this many gates. */
    private static final int GATES_PER_PLANE = 9;

    /**
     * Every index fits this mask. Applying it tells the JIT that an index cannot overflow, so it folds constants into
     * the addresses.
     */
    private static final int INDEX_MASK = (1 << 24) - 1;

    private final Circuit circuit;
    private final WordBytecode word;
    private final CodeBuilder code;
    private final boolean joined;
    private final int rowPitch;
    private final int planePitch;

    private KernelGenerator(Circuit circuit, ColumnKernel.WordLayout layout, WordBytecode word, CodeBuilder code) {
        this.circuit = circuit;
        this.word = word;
        this.code = code;
        this.joined = layout == ColumnKernel.WordLayout.BOARD;
        planePitch = layout.planePitch(circuit.planes());
        rowPitch = layout.rowPitch(circuit.planes());
    }

    /** Generates a kernel for words of 64 bits, or for vectors of 128, 256 or 512. */
    static ColumnKernel generate(Circuit circuit, ColumnKernel.WordLayout layout, int bits) {
        return GeneratedClasses.implement(
                ColumnKernel.class,
                bits,
                "step",
                MethodTypeDesc.of(CD_void, CD_long.arrayType(), CD_int, CD_int),
                code -> new KernelGenerator(circuit, layout, WordBytecode.of(bits), code).step());
    }

    private void step() {
        boolean primed = circuit.gates() + GATES_PER_PLANE * circuit.planes() <= MAX_GATES_TO_PRIME;
        List<Integer> before = copies(primed ? nextLine() : anySignals());
        List<Integer> own = copies(primed ? nextLine() : before);
        int row = code.allocateLocal(TypeKind.INT);
        code.loadConstant(primed ? 0 : -2).istore(row);

        Label loop = code.newBoundLabel();
        List<Integer> after = nextLine();
        Label stored = code.newLabel();
        if (!primed) {
            code.iload(row).iflt(stored);
        }
        var signals = new ArrayList<>(before);
        signals.addAll(own);
        signals.addAll(after);
        List<Integer> next = run(circuit.cell(), signals);
        for (int plane = 0; plane < next.size(); plane++) {
            word.store(code, next.get(plane), joined ? address(-3, plane, -word.lanes()) : address(-2, plane, 0));
        }
        code.labelBinding(stored);
        assign(before, own);
        assign(own, after);
        code.iinc(row, 1).iload(row).iload(ROWS).if_icmplt(loop).return_();
    }

    private List<Integer> anySignals() {
        word.load(code, address(0, 0, 0));
        return Collections.nCopies(circuit.signals(), word.storeInNewLocal(code));
    }

    /** Reads the next row, and returns the locals that hold its signals. */
    private List<Integer> nextLine() {
        code.iload(FROM).loadConstant(INDEX_MASK).iand().istore(FROM);
        var left = new ArrayList<Integer>();
        var middle = new ArrayList<Integer>();
        var right = new ArrayList<Integer>();
        for (int plane = 0; plane < circuit.planes(); plane++) {
            word.load(code, address(0, plane, 0));
            int cells = word.storeInNewLocal(code);
            left.add(neighbours(cells, plane, -1));
            middle.add(cells);
            right.add(neighbours(cells, plane, 1));
        }
        code.iinc(FROM, rowPitch);
        left.addAll(middle);
        left.addAll(right);
        return run(circuit.line(), left);
    }

    /**
     * Emits the code for each cell's neighbour on one side: the word shifted by one bit, and on a board one bit of the
     * word beside it.
     */
    private int neighbours(int cells, int plane, int side) {
        code.loadLocal(word.kind(), cells);
        word.shift(code, -side);
        int inside = word.storeInNewLocal(code);
        if (!joined) {
            return inside;
        }
        word.load(code, address(0, plane, side));
        word.shift(code, side * (Long.SIZE - 1));
        word.gate(code, Gate.OR, inside, word.storeInNewLocal(code));
        return word.storeInNewLocal(code);
    }

    private List<Integer> run(Netlist netlist, List<Integer> inputs) {
        var locals = new ArrayList<>(inputs);
        for (Gate gate : netlist.gates()) {
            // Both operands of ZERO are the same value, so their exclusive or is 0.
            int table = gate.table() == Gate.ZERO ? Gate.XOR : gate.table();
            word.gate(code, table, locals.get(gate.a()), locals.get(gate.b()));
            locals.add(word.storeInNewLocal(code));
        }
        var outputs = new ArrayList<Integer>();
        for (int output : netlist.outputs()) {
            outputs.add(locals.get(output));
        }
        return outputs;
    }

    /** Copies values to new locals, so that no two of the loop's variables share one. */
    private List<Integer> copies(List<Integer> locals) {
        var copies = new ArrayList<Integer>();
        for (int local : locals) {
            code.loadLocal(word.kind(), local);
            copies.add(word.storeInNewLocal(code));
        }
        return copies;
    }

    private void assign(List<Integer> targets, List<Integer> sources) {
        for (int i = 0; i < targets.size(); i++) {
            code.loadLocal(word.kind(), sources.get(i)).storeLocal(word.kind(), targets.get(i));
        }
    }

    private Consumer<CodeBuilder> address(int row, int plane, int column) {
        int offset = row * rowPitch + plane * planePitch + column;
        return builder -> builder.aload(WORDS).iload(FROM).loadConstant(offset).iadd();
    }
}
