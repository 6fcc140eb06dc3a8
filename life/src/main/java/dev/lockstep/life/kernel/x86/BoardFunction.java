package dev.lockstep.life.kernel.x86;

import static dev.lockstep.life.kernel.x86.Register.RAX;
import static dev.lockstep.life.kernel.x86.Register.RCX;
import static dev.lockstep.life.kernel.x86.Register.RDI;
import static dev.lockstep.life.kernel.x86.Register.RDX;
import static dev.lockstep.life.kernel.x86.Register.RSI;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.kernel.x86.Assembler.Label;
import dev.lockstep.runtime.host.NativeFunction;
import java.util.Objects;

/** Machine code that steps columns of a dense board, each a vector wide, and writes them one row up and one vector to the left. */
public final class BoardFunction {
    private final NativeFunction code;
    private final int lanes;
    private final int rowPitch;
    private final int planePitch;

    /** Generates the code for a board whose rows hold their planes one after another, {@code planePitch} words apart. */
    public BoardFunction(Avx avx, Circuit circuit, int planePitch) {
        this.planePitch = planePitch;
        lanes = avx.lanes();
        rowPitch = circuit.planes() * planePitch;
        var assembler = new Assembler(avx);
        var end = new Label();
        // With no rows to step it only returns the address of the array, for firstAligned.
        assembler.compare(RDX, 0);
        assembler.jumpIfZero(end);
        Label nextColumn = assembler.bind(new Label());
        assembler.loadAddress(RowLoop.FROM, RDI.plus(RSI, 0));
        assembler.loadAddress(RowLoop.TO, RDI.plus(RSI, -avx.bytes()));
        assembler.move(RowLoop.ROWS, RDX);
        new RowLoop(assembler, circuit, rowPitch * Long.BYTES, planePitch * Long.BYTES, true).emit();
        assembler.add(RSI, avx.bytes());
        assembler.add(RCX, -1);
        assembler.jumpIfNotZero(nextColumn);
        assembler.bind(end);
        assembler.move(RAX, RDI);
        code = new NativeFunction(assembler.finish());
    }

    /** Steps some rows of some columns. {@code from} is the index of the first word in the row above them. */
    public void step(long[] words, int from, int rows, int columns) {
        Objects.checkIndex(rows, words.length);
        Objects.checkIndex(columns - 1, words.length);
        long lastRow = from + (rows + 2L) * rowPitch - planePitch;
        Objects.checkFromToIndex(from - (long) lanes, lastRow + (long) columns * lanes + 1, words.length);
        code.call(words, (long) from * Long.BYTES, rows, columns);
    }

    /** The index of an array's first word that starts a cache line, until the garbage collector moves the array. */
    public int firstAligned(long[] words) {
        return (int) (-code.call(words, 0, 0, 0) & (Assembler.CACHE_LINE - 1)) / Long.BYTES;
    }
}
