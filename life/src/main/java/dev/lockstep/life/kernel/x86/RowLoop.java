package dev.lockstep.life.kernel.x86;

import static dev.lockstep.life.kernel.x86.Register.R8;
import static dev.lockstep.life.kernel.x86.Register.R9;
import static dev.lockstep.life.kernel.x86.Register.RAX;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Gate;
import dev.lockstep.life.kernel.x86.Assembler.Label;
import dev.lockstep.life.kernel.x86.VectorBlock.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the loop that steps a column of words, one vector wide, by one generation. It walks down the rows with the
 * signals of the last two in registers, and changes {@link #FROM}, {@link #TO} and {@link #ROWS}.
 */
final class RowLoop {
    /** The address of the row above the first one that is stepped. */
    static final Register FROM = R8;

    /** The address at which the first row's next state is written. */
    static final Register TO = R9;

    /** The number of rows to step, which must be positive. */
    static final Register ROWS = RAX;

    /** The loop is unrolled to about this many gates, which the processor's cache of decoded instructions holds easily. */
    private static final int UNROLLED_GATES = 200;

    private static final int MAX_UNROLLED_ROWS = 8;

    /** Takes each bit from the second operand where the third is set, and else from the first. */
    private static final int SELECT = (Gate.A & ~Gate.C) | (Gate.B & Gate.C);

    private final Assembler assembler;
    private final Circuit circuit;
    private final int rowBytes;
    private final int planeBytes;
    private final boolean joined;

    /** Where the signals of the two rows lie between two rounds of the loop. */
    private final Address carried;

    /** Two vectors, with only the highest and only the lowest bit of each lane set. */
    private final Address endBits;

    /**
     * Prepares a loop over rows and planes that lie the given numbers of bytes apart.
     *
     * @param joined whether words side by side belong to one row of cells. Otherwise each lane is stepped by itself.
     */
    RowLoop(Assembler assembler, Circuit circuit, int rowBytes, int planeBytes, boolean joined) {
        this.assembler = assembler;
        this.circuit = circuit;
        this.rowBytes = rowBytes;
        this.planeBytes = planeBytes;
        this.joined = joined;
        carried = assembler.allocate(2 * circuit.signals());
        endBits = assembler.allocate(2);
    }

    void emit() {
        var start = new VectorBlock(assembler);
        if (joined && assembler.avx == Avx.AVX512) {
            Value any = start.load(FROM.plus(0));
            Value ones = start.gate(0xFF, any, any, any);
            start.store(endBits, start.shift(ones, Long.SIZE - 1));
            start.store(endBits.plus(assembler.avx.bytes()), start.shift(ones, 1 - Long.SIZE));
        }
        Value[] startMasks = masks(start);
        carry(start, line(start, 0, startMasks), line(start, 1, startMasks));
        start.emit();

        Label loop = assembler.bind(new Label());
        var exit = new Label();
        var body = new VectorBlock(assembler);
        Value[] masks = masks(body);
        List<Value> before = carriedLine(body, Circuit.BEFORE);
        List<Value> own = carriedLine(body, Circuit.OWN);
        int rows = Math.clamp(UNROLLED_GATES / (circuit.gates() + 1), 1, MAX_UNROLLED_ROWS);
        for (int row = 0; row < rows; row++) {
            List<Value> after = line(body, row + 2, masks);
            var signals = new ArrayList<>(before);
            signals.addAll(own);
            signals.addAll(after);
            List<Value> next = body.apply(circuit.cell(), signals);
            for (int plane = 0; plane < next.size(); plane++) {
                body.store(TO.plus(row * rowBytes + plane * planeBytes), next.get(plane));
            }
            body.countDown(ROWS, exit);
            before = own;
            own = after;
        }
        carry(body, before, own);
        body.emit();
        assembler.add(FROM, rows * rowBytes);
        assembler.add(TO, rows * rowBytes);
        assembler.jump(loop);
        assembler.bind(exit);
    }

    private Value[] masks(VectorBlock block) {
        return new Value[] {block.stored(endBits), block.stored(endBits.plus(assembler.avx.bytes()))};
    }

    /** Reads a row, and returns its signals. */
    private List<Value> line(VectorBlock block, int row, Value[] masks) {
        int planes = circuit.planes();
        var cells = new Value[3 * planes];
        for (int plane = 0; plane < planes; plane++) {
            Address address = FROM.plus(row * rowBytes + plane * planeBytes);
            Value middle = block.load(address);
            cells[plane] = neighbours(block, middle, address, -1, masks[0]);
            cells[planes + plane] = middle;
            cells[2 * planes + plane] = neighbours(block, middle, address, 1, masks[1]);
        }
        return block.apply(circuit.line(), List.of(cells));
    }

    /** Each cell's neighbour on one side: the word shifted by one bit, and if words are joined, one bit of the next word. */
    private Value neighbours(VectorBlock block, Value cells, Address address, int side, Value endBit) {
        if (!joined) {
            return block.shift(cells, -side);
        }
        Value beside = block.load(address.plus(side * Long.BYTES));
        if (assembler.avx == Avx.AVX512) {
            return block.rotateUp(block.gate(SELECT, cells, beside, endBit), Math.floorMod(-side, Long.SIZE));
        }
        return block.apply(VectorOp.OR, block.shift(cells, -side), block.shift(beside, side * (Long.SIZE - 1)));
    }

    private List<Value> carriedLine(VectorBlock block, int whichLine) {
        var signals = new ArrayList<Value>();
        for (int signal = 0; signal < circuit.signals(); signal++) {
            signals.add(block.stored(carried(whichLine, signal)));
        }
        return signals;
    }

    /** Stores the signals that later rows read. The line before goes first, because its values may still have to be loaded from where the own line is stored. */
    private void carry(VectorBlock block, List<Value> before, List<Value> own) {
        for (int signal = 0; signal < circuit.signals(); signal++) {
            if (circuit.reads(Circuit.BEFORE, signal)) {
                block.store(carried(Circuit.BEFORE, signal), before.get(signal));
            }
        }
        for (int signal = 0; signal < circuit.signals(); signal++) {
            if (circuit.reads(Circuit.BEFORE, signal) || circuit.reads(Circuit.OWN, signal)) {
                block.store(carried(Circuit.OWN, signal), own.get(signal));
            }
        }
    }

    private Address carried(int whichLine, int signal) {
        return carried.plus((whichLine * circuit.signals() + signal) * assembler.avx.bytes());
    }
}
