package dev.lockstep.life.kernel.x86;

import static dev.lockstep.life.kernel.x86.Register.R10;
import static dev.lockstep.life.kernel.x86.Register.R8;
import static dev.lockstep.life.kernel.x86.Register.R9;
import static dev.lockstep.life.kernel.x86.Register.RAX;
import static dev.lockstep.life.kernel.x86.Register.RCX;
import static dev.lockstep.life.kernel.x86.Register.RDI;
import static dev.lockstep.life.kernel.x86.Register.RDX;
import static dev.lockstep.life.kernel.x86.Register.RSI;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.kernel.x86.Assembler.Label;
import dev.lockstep.life.kernel.x86.VectorBlock.Value;
import dev.lockstep.runtime.host.NativeFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Machine code that steps a block of a dense board without shifts.
 *
 * <p>The block is cut into eight horizontal <em>strips</em>, which share bytes, one strip to a bit. A row of the strips has
 * eight <em>lines</em> of words for each plane. Bit b of byte m of line k is the cell of strip b in column 8m + k. So a
 * cell's neighbours are the same bit in the lines beside its own, or one byte away in line 7 or 0.
 */
public final class StripFunctions {
    public static final int STRIPS = Byte.SIZE;

    /** An array starts with this many words that belong to the functions. */
    public static final int RESERVED_WORDS = 3 * Long.BYTES;

    /** For each round of a transposition, the bits that stay in the first line of a pair. */
    private static final long[] KEPT_BITS = {0x5555555555555555L, 0x3333333333333333L, 0x0F0F0F0F0F0F0F0FL};

    // These point to the vector that is read, and to the one that is written.
    private static final Register FROM = R9;
    private static final Register TO = R10;

    private final Avx avx;
    private final int planes;
    private final int pitch;
    private final int rowWords;
    private final NativeFunction transposition;
    private final NativeFunction toNextStrip;
    private final NativeFunction toPreviousStrip;
    private final List<NativeFunction> downwards = new ArrayList<>();
    private final List<NativeFunction> upwards = new ArrayList<>();

    /**
     * Generates the code for lines that lie {@code pitch} words apart, with the planes of each line one after another.
     *
     * @param circuits a circuit for each phase, whose lines are columns of three cells
     */
    public StripFunctions(Avx avx, List<Circuit> circuits, int pitch) {
        this.avx = avx;
        this.pitch = pitch;
        planes = circuits.getFirst().planes();
        rowWords = STRIPS * planes * pitch;
        transposition = loop(1, this::transposeLines);
        toNextStrip = loop(1, block -> shiftLines(block, 1));
        toPreviousStrip = loop(1, block -> shiftLines(block, -1));
        for (Circuit circuit : circuits) {
            downwards.add(loop(1, block -> stepLines(block, circuit)));
            upwards.add(loop(-1, block -> stepLines(block, circuit)));
        }
    }

    /** The index of an array's first word that starts a cache line, until the garbage collector moves the array. */
    public int firstAligned(long[] words) {
        return (int) (-transposition.call(words, 0, 0, 0, 0) & (Assembler.CACHE_LINE - 1)) / Long.BYTES;
    }

    /** Changes rows in place from this layout to one in which line b is strip b's plain row of cells, or back. */
    public void transpose(long[] words, int first, int rows, int width) {
        for (int i = 0; i < RESERVED_WORDS; i++) {
            words[i] = KEPT_BITS[i / Long.BYTES];
        }
        run(transposition, words, first, first, rows, width, 1);
    }

    /** Fills the row above some rows and the row below them, each with the cells of the neighbouring strips. */
    public void joinStrips(long[] words, int first, int rows, int width) {
        int last = first + (rows - 1) * rowWords;
        run(toNextStrip, words, last, first - rowWords, 1, width, 1);
        run(toPreviousStrip, words, first, last + rowWords, 1, width, 1);
    }

    /** Steps rows by one generation, and writes them two rows higher or lower, over rows that it has finished with. */
    public void step(long[] words, int first, int rows, int width, int phase, boolean moveUp) {
        Objects.checkFromToIndex(first - rowWords - 1L, first + (rows + 1L) * rowWords, words.length);
        if (moveUp) {
            run(downwards.get(phase), words, first, first - 2 * rowWords, rows, width, 1);
        } else {
            int last = first + (rows - 1) * rowWords;
            run(upwards.get(phase), words, last, last + 2 * rowWords, rows, width, -1);
        }
    }

    /** Checks the arguments, and runs a function on the first {@code width} words of each line. */
    private void run(NativeFunction function, long[] words, int from, int to, int rows, int width, int direction) {
        int vectors = Math.ceilDiv(width, avx.lanes());
        Objects.checkIndex(rows - 1, words.length);
        Objects.checkIndex(vectors - 1, (pitch - 1) / avx.lanes());
        long others = (rows - 1L) * rowWords;
        long first = Math.min(from, to) - (direction < 0 ? others : 0);
        long end = Math.max(from, to) + (direction > 0 ? others : 0) + rowWords;
        Objects.checkFromToIndex(first, end, words.length);
        function.call(words, (long) from * Long.BYTES, (long) to * Long.BYTES, vectors, rows);
    }

    /** Generates a loop over rows, and over the vectors of their lines. With no rows it returns the array's address. */
    private NativeFunction loop(int direction, Consumer<VectorBlock> body) {
        Register vectors = RCX;
        Register rows = R8;
        var assembler = new Assembler(avx);
        var end = new Label();
        assembler.compare(rows, 0);
        assembler.jumpIfZero(end);
        Label nextRow = assembler.bind(new Label());
        assembler.loadAddress(FROM, RDI.plus(RSI, 0));
        assembler.loadAddress(TO, RDI.plus(RDX, 0));
        assembler.move(RAX, vectors);
        Label nextVector = assembler.bind(new Label());
        var block = new VectorBlock(assembler);
        body.accept(block);
        block.emit();
        assembler.add(FROM, avx.bytes());
        assembler.add(TO, avx.bytes());
        assembler.add(RAX, -1);
        assembler.jumpIfNotZero(nextVector);
        assembler.add(RSI, direction * rowWords * Long.BYTES);
        assembler.add(RDX, direction * rowWords * Long.BYTES);
        assembler.add(rows, -1);
        assembler.jumpIfNotZero(nextRow);
        assembler.bind(end);
        assembler.move(RAX, RDI);
        return new NativeFunction(assembler.finish());
    }

    private int offset(int line, int plane) {
        return (line * planes + plane) * pitch * Long.BYTES;
    }

    private void stepLines(VectorBlock block, Circuit circuit) {
        List<Value> before = signals(block, circuit, -1);
        List<Value> own = signals(block, circuit, 0);
        for (int line = 0; line < STRIPS; line++) {
            List<Value> after = signals(block, circuit, line + 1);
            List<Value> next = block.applyCell(circuit, before, own, after);
            for (int plane = 0; plane < planes; plane++) {
                block.store(TO.plus(offset(line, plane)), next.get(plane));
            }
            before = own;
            own = after;
        }
    }

    /** Reads a line in three rows. Lines -1 and 8 are lines 7 and 0, one byte further out. */
    private List<Value> signals(VectorBlock block, Circuit circuit, int line) {
        var cells = new ArrayList<Value>();
        for (int row = -1; row <= 1; row++) {
            for (int plane = 0; plane < planes; plane++) {
                int bytes = offset(row * STRIPS + Math.floorMod(line, STRIPS), plane) + Math.floorDiv(line, STRIPS);
                cells.add(block.load(FROM.plus(bytes)));
            }
        }
        return block.apply(circuit.line(), cells);
    }

    /** A bit that leaves its byte lands above the first strip or below the last, where nothing is valid anyway. */
    private void shiftLines(VectorBlock block, int strips) {
        for (int i = 0; i < STRIPS * planes; i++) {
            block.store(TO.plus(offset(0, i)), block.shift(block.load(FROM.plus(offset(0, i))), strips));
        }
    }

    /** Swaps bit k of each byte of line b with bit b of the same byte of line k. */
    private void transposeLines(VectorBlock block) {
        for (int plane = 0; plane < planes; plane++) {
            var lines = new Value[STRIPS];
            for (int line = 0; line < STRIPS; line++) {
                lines[line] = block.load(FROM.plus(offset(line, plane)));
            }
            for (int round = 0; round < KEPT_BITS.length; round++) {
                Value kept = block.load(RDI.plus(round * Long.BYTES * Long.BYTES));
                int distance = 1 << round;
                for (int a = 0; a < STRIPS; a = (a + distance + 1) & ~distance) {
                    Value moved = block.apply(VectorOp.XOR, block.shift(lines[a], -distance), lines[a + distance]);
                    Value differing = block.apply(VectorOp.AND, moved, kept);
                    lines[a + distance] = block.apply(VectorOp.XOR, lines[a + distance], differing);
                    lines[a] = block.apply(VectorOp.XOR, lines[a], block.shift(differing, distance));
                }
            }
            for (int line = 0; line < STRIPS; line++) {
                block.store(TO.plus(offset(line, plane)), lines[line]);
            }
        }
    }
}
