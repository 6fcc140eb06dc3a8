package dev.lockstep.life.kernel.x86;

import static dev.lockstep.life.kernel.x86.Register.RAX;
import static dev.lockstep.life.kernel.x86.Register.RCX;
import static dev.lockstep.life.kernel.x86.Register.RDI;
import static dev.lockstep.life.kernel.x86.Register.RDX;
import static dev.lockstep.life.kernel.x86.Register.RSI;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.kernel.x86.VectorBlock.Value;
import dev.lockstep.runtime.host.NativeFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Machine code that steps one window of a census board by six generations, with the whole window in registers and
 * consecutive rows in the lanes. The package {@code census.board} describes windows, pages and blocks.
 *
 * <p>All pages lie in one array, after a header of {@link #HEADER_WORDS}. The header has constants, and the offsets of the
 * window's <em>stripes</em>, which are groups of 8 rows that start on a multiple of 8.
 */
public final class PagedWindowFunction {
    public static final int GENERATIONS = 6;

    private static final int STRIPE = 8;
    private static final int MIN_STRIPES = 4;
    private static final int MAX_STRIPES = 8;
    private static final int PLANE_WORDS = 64;
    private static final int BLOCK_OFFSET = 4;
    private static final long INNER_COLUMNS = (1L << (Long.SIZE - GENERATIONS)) - (1L << GENERATIONS);

    // The parts of the header, by their index in it. Each has a word for each row of a stripe, or for each stripe.
    private static final int WEST_STRIPES = 0;
    private static final int EAST_STRIPES = 8;
    private static final int FIRST_STRIPE_MASK = 16;
    private static final int MIDDLE_STRIPE_MASK = 24;
    private static final int LAST_STRIPE_MASK = 32;

    /** For each of the eight bytes at which a window can start, the shifts that its west and east words need. */
    private static final int SHIFTS = 40;

    public static final int HEADER_WORDS = SHIFTS + Long.BYTES * 2 * STRIPE;

    private final NativeFunction[] byStripes = new NativeFunction[MAX_STRIPES - MIN_STRIPES + 1];
    private final int copyWords;

    /** Generates the code for a circuit that reads columns. */
    public PagedWindowFunction(Avx avx, Circuit circuit) {
        copyWords = circuit.planes() * PLANE_WORDS;
        Arrays.setAll(
                byStripes,
                i -> new NativeFunction(new Generator(new Assembler(avx), circuit, MIN_STRIPES + i).generate()));
    }

    /** Writes the constants into the header of an array. */
    public static void writeHeader(long[] words) {
        for (int row = 0; row < STRIPE; row++) {
            words[FIRST_STRIPE_MASK + row] = row >= GENERATIONS ? INNER_COLUMNS : 0;
            words[MIDDLE_STRIPE_MASK + row] = INNER_COLUMNS;
            words[LAST_STRIPE_MASK + row] = row < STRIPE - GENERATIONS ? INNER_COLUMNS : 0;
            for (int start = 0; start < Long.BYTES; start++) {
                words[SHIFTS + 2 * STRIPE * start + row] = (long) Byte.SIZE * start;
                words[SHIFTS + 2 * STRIPE * start + STRIPE + row] = Long.SIZE - (long) Byte.SIZE * start;
            }
        }
    }

    /**
     * Steps a window from one copy of the cells into the other, and returns a bit for each block that has changed.
     *
     * @param pages the indexes at which the north-west, north-east, south-west and south-east pages start
     * @param firstByte where the window starts in the rows of the west pages, from 0 to 7
     * @param firstStripe where it starts in the north pages, from 0 to 7
     * @param copy the copy that is read, which is 0 or 1
     */
    public long step(long[] words, int[] pages, int firstByte, int firstStripe, int stripes, int copy) {
        for (int page = 0; page < 4; page++) {
            Objects.checkIndex(pages[page] - HEADER_WORDS, words.length - HEADER_WORDS - 2 * copyWords + 1);
        }
        for (int i = 0; i < MAX_STRIPES; i++) {
            int stripe = (firstStripe & 7) + i;
            int west = (stripe >> 3) * 2;
            words[WEST_STRIPES + i] = (long) Long.BYTES * (pages[west] + STRIPE * (stripe & 7));
            words[EAST_STRIPES + i] = (long) Long.BYTES * (pages[west + 1] + STRIPE * (stripe & 7));
        }
        long copyBytes = (long) Long.BYTES * copyWords;
        long shifts = Long.BYTES * (SHIFTS + 2L * STRIPE * (firstByte & 7));
        return byStripes[stripes - MIN_STRIPES].call(words, (copy & 1) * copyBytes, (~copy & 1) * copyBytes, shifts, 0);
    }

    /** Writes the code for one height. RDI points to the header, RSI and RDX to the two copies, and RCX to the shifts. */
    private static final class Generator {
        private final Assembler assembler;
        private final VectorBlock block;
        private final Circuit circuit;
        private final int lanes;
        private final int stripes;
        private final int vectors;

        Generator(Assembler assembler, Circuit circuit, int stripes) {
            this.assembler = assembler;
            this.circuit = circuit;
            this.stripes = stripes;
            block = new VectorBlock(assembler);
            lanes = assembler.avx.lanes();
            vectors = stripes * STRIPE / lanes;
        }

        byte[] generate() {
            for (Register offset : List.of(RSI, RDX, RCX)) {
                assembler.loadAddress(offset, RDI.plus(offset, 0));
            }
            Value westShift = block.load(RCX.plus(0));
            Value eastShift = block.load(RCX.plus(STRIPE * Long.BYTES));
            Value[][] before = load(westShift, eastShift);
            Value[][] after = before;
            for (int generation = 0; generation < GENERATIONS; generation++) {
                after = step(after, generation / lanes);
            }
            Address changes = assembler.allocate(MAX_STRIPES / lanes);
            storeChanges(before, after, changes);
            store(after, westShift, eastShift);
            block.emit();
            assembler.testBytes(changes);
            return assembler.finish();
        }

        /** Returns where a vector of a plane lies in the west or the east pages of a copy. */
        private Address locate(Register copy, int side, int vector, int plane) {
            int row = vector * lanes;
            block.loadPointer(RAX, RDI.plus((side + row / STRIPE) * Long.BYTES));
            return copy.plus(RAX, (plane * PLANE_WORDS + row % STRIPE) * Long.BYTES);
        }

        private Value[][] load(Value westShift, Value eastShift) {
            var cells = new Value[vectors][circuit.planes()];
            for (int i = 0; i < vectors; i++) {
                for (int plane = 0; plane < circuit.planes(); plane++) {
                    Value west = block.load(locate(RSI, WEST_STRIPES, i, plane));
                    Value east = block.load(locate(RSI, EAST_STRIPES, i, plane));
                    cells[i][plane] = block.apply(
                            VectorOp.OR,
                            block.apply(VectorOp.SHIFT_DOWN_BY, west, westShift),
                            block.apply(VectorOp.SHIFT_UP_BY, east, eastShift));
                }
            }
            return cells;
        }

        /** Steps one generation. The given number of vectors at each end have no correct rows left, and are not read. */
        private Value[][] step(Value[][] cells, int spent) {
            int planes = circuit.planes();
            Value[][] next = cells.clone();
            for (int i = spent; i < vectors - spent; i++) {
                var column = new Value[3 * planes];
                for (int plane = 0; plane < planes; plane++) {
                    Value own = cells[i][plane];
                    column[plane] = block.lanesFrom(lanes - 1, cells[Math.max(i - 1, spent)][plane], own);
                    column[planes + plane] = own;
                    column[2 * planes + plane] =
                            block.lanesFrom(1, own, cells[Math.min(i + 1, vectors - 1 - spent)][plane]);
                }
                List<Value> signals = block.apply(circuit.line(), List.of(column));
                next[i] = block.applyCell(circuit, shifted(signals, 1), signals, shifted(signals, -1))
                        .toArray(new Value[0]);
            }
            return next;
        }

        private List<Value> shifted(List<Value> signals, int distance) {
            var shifted = new ArrayList<Value>();
            for (Value signal : signals) {
                shifted.add(block.shift(signal, distance));
            }
            return shifted;
        }

        /** Loads the mask of the cells of a vector that are still correct after all generations. */
        private Value correctCells(int vector) {
            int stripe = vector * lanes / STRIPE;
            int mask = stripe == 0 ? FIRST_STRIPE_MASK : stripe == stripes - 1 ? LAST_STRIPE_MASK : MIDDLE_STRIPE_MASK;
            return block.load(RDI.plus((mask + vector * lanes % STRIPE) * Long.BYTES));
        }

        /** Stores a word for each row of blocks, in which a byte is not 0 if its block has changed. */
        private void storeChanges(Value[][] before, Value[][] after, Address to) {
            var changed = new Value[vectors];
            for (int i = 0; i < vectors; i++) {
                Value any = block.apply(VectorOp.XOR, before[i][0], after[i][0]);
                for (int plane = 1; plane < circuit.planes(); plane++) {
                    any = block.apply(VectorOp.OR, any, block.apply(VectorOp.XOR, before[i][plane], after[i][plane]));
                }
                changed[i] = block.apply(VectorOp.AND, any, correctCells(i));
            }
            var blockRows = new Value[MAX_STRIPES];
            Arrays.fill(blockRows, block.apply(VectorOp.XOR, after[1][0], after[1][0]));
            for (int row = 0; row < stripes - 1; row++) {
                blockRows[row] = lanes == STRIPE
                        ? block.lanesFrom(BLOCK_OFFSET, changed[row], changed[row + 1])
                        : block.apply(VectorOp.OR, changed[2 * row + 1], changed[2 * row + 2]);
            }
            for (int row = 0; row < MAX_STRIPES; row += lanes) {
                Value columns = block.orLanes(Arrays.copyOfRange(blockRows, row, row + lanes));
                block.store(to.plus(row * Long.BYTES), block.shift(columns, -BLOCK_OFFSET));
            }
        }

        private void store(Value[][] cells, Value westShift, Value eastShift) {
            for (int i = GENERATIONS / lanes; i < vectors - GENERATIONS / lanes; i++) {
                Value mask = correctCells(i);
                store(cells[i], i, mask, WEST_STRIPES, VectorOp.SHIFT_UP_BY, westShift);
                store(cells[i], i, mask, EAST_STRIPES, VectorOp.SHIFT_DOWN_BY, eastShift);
            }
        }

        private void store(Value[] planes, int vector, Value mask, int side, VectorOp shift, Value distance) {
            Value inPage = block.apply(shift, mask, distance);
            for (int plane = 0; plane < planes.length; plane++) {
                Address to = locate(RDX, side, vector, plane);
                block.store(to, block.select(inPage, block.apply(shift, planes[plane], distance), block.load(to)));
            }
        }
    }
}
