package dev.lockstep.life.kernel.x86;

import static dev.lockstep.life.kernel.x86.Register.R8;
import static dev.lockstep.life.kernel.x86.Register.R9;
import static dev.lockstep.life.kernel.x86.Register.RAX;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.kernel.x86.Assembler.Label;
import dev.lockstep.life.kernel.x86.VectorBlock.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the loop that steps windows one word wide, one in each lane, by one generation. It walks down the rows with the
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

    private final Assembler assembler;
    private final Circuit circuit;
    private final int rowBytes;
    private final int planeBytes;

    /** Where the signals of the two rows lie between two rounds of the loop. */
    private final Address carried;

    /** Prepares a loop over rows and planes that lie the given numbers of bytes apart. */
    RowLoop(Assembler assembler, Circuit circuit, int rowBytes, int planeBytes) {
        this.assembler = assembler;
        this.circuit = circuit;
        this.rowBytes = rowBytes;
        this.planeBytes = planeBytes;
        carried = assembler.allocate(2 * circuit.signals());
    }

    void emit() {
        var start = new VectorBlock(assembler);
        carry(start, line(start, 0), line(start, 1));
        start.emit();

        Label loop = assembler.bind(new Label());
        var exit = new Label();
        var body = new VectorBlock(assembler);
        List<Value> before = carriedLine(body, Circuit.BEFORE);
        List<Value> own = carriedLine(body, Circuit.OWN);
        int rows = Math.clamp(UNROLLED_GATES / (circuit.gates() + 1), 1, MAX_UNROLLED_ROWS);
        for (int row = 0; row < rows; row++) {
            List<Value> after = line(body, row + 2);
            List<Value> next = body.applyCell(circuit, before, own, after);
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

    /** Reads a row, and returns its signals. */
    private List<Value> line(VectorBlock block, int row) {
        int planes = circuit.planes();
        var cells = new Value[3 * planes];
        for (int plane = 0; plane < planes; plane++) {
            Address address = FROM.plus(row * rowBytes + plane * planeBytes);
            Value middle = block.load(address);
            cells[plane] = block.shift(middle, 1);
            cells[planes + plane] = middle;
            cells[2 * planes + plane] = block.shift(middle, -1);
        }
        return block.apply(circuit.line(), List.of(cells));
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
