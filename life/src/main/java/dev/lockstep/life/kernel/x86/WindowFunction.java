package dev.lockstep.life.kernel.x86;

import static dev.lockstep.life.kernel.x86.Register.R10;
import static dev.lockstep.life.kernel.x86.Register.R11;
import static dev.lockstep.life.kernel.x86.Register.RCX;
import static dev.lockstep.life.kernel.x86.Register.RDI;
import static dev.lockstep.life.kernel.x86.Register.RDX;
import static dev.lockstep.life.kernel.x86.Register.RSI;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.kernel.x86.Assembler.Label;
import dev.lockstep.runtime.host.NativeFunction;
import java.util.List;
import java.util.Objects;

/**
 * Machine code that steps windows of cells by several generations, with a window in each lane. A window is one word wide,
 * and each generation leaves out one more row at its top and bottom.
 *
 * <p>A Java array is seldom aligned to a cache line, so the generations between the first and the last lie on the stack.
 */
public final class WindowFunction {
    private static final int ROW_PITCH = 8;
    private static final int MAX_ROWS = 64;
    private static final int ROW_BYTES = ROW_PITCH * Long.BYTES;
    private static final int PLANE_BYTES = MAX_ROWS * ROW_BYTES;

    private final NativeFunction code;
    private final int lanes;
    private final int planes;

    /**
     * Generates the code for an array whose rows are 8 words apart, and whose planes are 64 rows apart.
     *
     * @param circuits the circuits that the generations use in turn
     */
    public WindowFunction(Avx avx, List<Circuit> circuits) {
        lanes = avx.lanes();
        planes = circuits.getFirst().planes();
        var assembler = new Assembler(avx);
        Address stack = assembler.allocate(planes * PLANE_BYTES / avx.bytes());
        // These hold the top valid row: where the next generation reads it, in the array, and on the stack.
        Register source = RSI;
        Register inArray = R10;
        Register onStack = R11;
        Register rows = RDX;
        Register generations = RCX;
        assembler.loadAddress(source, RDI.plus(RSI, 0));
        assembler.move(inArray, source);
        assembler.loadAddress(onStack, stack);
        Label loop = assembler.bind(new Label());
        var end = new Label();
        for (Circuit circuit : circuits) {
            assembler.move(RowLoop.FROM, source);
            assembler.add(inArray, ROW_BYTES);
            assembler.add(onStack, ROW_BYTES);
            assembler.add(rows, -2);
            assembler.move(source, onStack);
            var notLast = new Label();
            assembler.compare(generations, 1);
            assembler.jumpIfNotZero(notLast);
            assembler.move(source, inArray);
            assembler.bind(notLast);
            assembler.move(RowLoop.TO, source);
            assembler.move(RowLoop.ROWS, rows);
            new RowLoop(assembler, circuit, ROW_BYTES, PLANE_BYTES).emit();
            assembler.add(generations, -1);
            assembler.jumpIfZero(end);
        }
        assembler.jump(loop);
        assembler.bind(end);
        code = new NativeFunction(assembler.finish());
    }

    /** Steps the windows whose top rows start at {@code from}. They must be more than twice as high as the generations. */
    public void step(long[] words, int from, int rows, int generations) {
        Objects.checkIndex(rows, MAX_ROWS + 1);
        Objects.checkIndex(generations - 1, (rows - 1) / 2);
        Objects.checkFromIndexSize(from, ((planes - 1) * MAX_ROWS + rows - 1) * ROW_PITCH + lanes, words.length);
        code.call(words, (long) from * Long.BYTES, rows, generations, 0);
    }
}
