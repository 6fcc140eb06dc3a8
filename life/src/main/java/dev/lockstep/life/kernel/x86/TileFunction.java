package dev.lockstep.life.kernel.x86;

import static dev.lockstep.life.kernel.x86.Register.R10;
import static dev.lockstep.life.kernel.x86.Register.R11;
import static dev.lockstep.life.kernel.x86.Register.R8;
import static dev.lockstep.life.kernel.x86.Register.R9;
import static dev.lockstep.life.kernel.x86.Register.RAX;
import static dev.lockstep.life.kernel.x86.Register.RCX;
import static dev.lockstep.life.kernel.x86.Register.RDI;
import static dev.lockstep.life.kernel.x86.Register.RDX;
import static dev.lockstep.life.kernel.x86.Register.RSI;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Gate;
import dev.lockstep.life.kernel.x86.Assembler.Label;
import dev.lockstep.life.kernel.x86.VectorBlock.Value;
import dev.lockstep.runtime.host.NativeFunction;
import java.util.List;
import java.util.Objects;

/**
 * Machine code that takes tiles in native memory through a whole pass, with a tile in each lane. It transposes some
 * stripes of each tile into a window, with a halo from the neighbours, steps the windows, and transposes the results back.
 * The package {@code engine.sparse.cpu} describes tiles and stripes.
 *
 * <p>Its work is a list of <em>batches</em> in an array. A batch holds the number of stripes that each of its tiles
 * steps, the addresses of the cells for each lane, and the outcome for each lane.
 */
public final class TileFunction {
    /**
     * A lane has ten addresses, and this is the index of the one at which its result is written. The other nine are read: the
     * west, middle and east tile, for the stripe above, the first stripe and the stripe below.
     */
    public static final int RESULT = 9;

    /** The most tiles in one call. */
    public static final int MAX_TILES = 64;

    private static final int ADDRESSES = RESULT + 1;
    private static final int SELF = 4;
    private static final int HALO = 8;
    private static final int SIDE = Long.SIZE - 2 * HALO;
    private static final int STRIPE_BYTES = HALO * Long.BYTES;
    private static final int TILE_PLANE_BYTES = SIDE * Long.BYTES;

    private static final Register BATCH = RDI;
    private static final Register BATCHES = RSI;

    /** The address of the first window's first row. */
    private static final Register WINDOWS = RCX;

    private final NativeFunction code;
    private final int lanes;
    private final int maxBatches;
    private final int planes;

    /** Generates the code for circuits that the generations use in turn. */
    public TileFunction(Avx avx, List<Circuit> circuits) {
        lanes = avx.lanes();
        maxBatches = MAX_TILES / lanes;
        planes = circuits.getFirst().planes();
        code = new NativeFunction(new Generator(new Assembler(avx), circuits).generate());
    }

    public int lanes() {
        return lanes;
    }

    /** The length of the array, in which the windows follow the batches. */
    public int arrayLength() {
        return stripesIndex(maxBatches + 1) + 2 * planes * Long.SIZE * lanes + Assembler.CACHE_LINE / Long.BYTES;
    }

    /** Where a batch has its number of stripes, from 1 to 6. */
    public int stripesIndex(int batch) {
        return batch * (1 + (ADDRESSES + 1) * lanes);
    }

    /** Where a lane of a batch has its addresses. They point into the tiles' first planes. */
    public int addressIndex(int batch, int lane) {
        return stripesIndex(batch) + 1 + ADDRESSES * lane;
    }

    /**
     * Where a lane's outcome goes. Its low half tells which stripes changed, and its high half which have cells. Each half
     * has a byte for the 8 western columns, one for all columns, and one for the 8 eastern ones. Bit 0 is the first stripe.
     */
    public int outcomeIndex(int batch, int lane) {
        return addressIndex(batch, lanes) + lane;
    }

    /** Steps the first batches of an array. The caller answers for their addresses. */
    public void step(long[] array, int batches, int generations) {
        Objects.checkIndex(batches - 1, maxBatches);
        Objects.checkIndex(generations - 1, HALO);
        Objects.checkFromIndexSize(0, arrayLength(), array.length);
        code.call(array, batches, generations, 0, 0);
    }

    private final class Generator {
        private final Assembler assembler;
        private final List<Circuit> circuits;
        private final int rowBytes = lanes * Long.BYTES;
        private final int planeBytes = Long.SIZE * rowBytes;

        /** The distance from a window's row to a copy of it that is not stepped. */
        private final int originalBytes = planes * planeBytes;

        private final Address stripes = BATCH.plus(0);
        private final Address generations;

        /** Holds where the addresses lie that are prefetched next. */
        private final Address prefetched;

        Generator(Assembler assembler, List<Circuit> circuits) {
            this.assembler = assembler;
            this.circuits = circuits;
            generations = assembler.allocate(1);
            prefetched = generations.plus(Long.BYTES);
        }

        byte[] generate() {
            assembler.store(generations, RDX);
            assembler.loadAddress(
                    WINDOWS, BATCH.plus(stripesIndex(maxBatches + 1) * Long.BYTES + Assembler.CACHE_LINE - 1));
            assembler.and(WINDOWS, -Assembler.CACHE_LINE);
            Label loop = assembler.bind(new Label());
            gather();
            step();
            scatter();
            assembler.add(BATCH, stripesIndex(1) * Long.BYTES);
            assembler.add(BATCHES, -1);
            assembler.jumpIfNotZero(loop);
            return assembler.finish();
        }

        private Address address(int lane, int which) {
            return BATCH.plus((addressIndex(0, lane) + which) * Long.BYTES);
        }

        /** Fills the windows, stripe by stripe. R8 is the window's row, and R9 the offset in the tiles. */
        private void gather() {
            assembler.move(R8, WINDOWS);
            assembler.set(R9, 0);
            gatherStripe(SELF - 3);
            assembler.load(RDX, stripes);
            Label loop = assembler.bind(new Label());
            gatherStripe(SELF);
            assembler.add(R9, STRIPE_BYTES);
            assembler.add(RDX, -1);
            assembler.jumpIfNotZero(loop);
            assembler.set(R9, 0);
            gatherStripe(SELF + 3);
        }

        private void gatherStripe(int middle) {
            var block = new VectorBlock(assembler);
            for (int plane = 0; plane < planes; plane++) {
                for (int row = 0; row < HALO; row += lanes) {
                    var ofLanes = new Value[lanes];
                    for (int lane = 0; lane < lanes; lane++) {
                        var parts = new Value[3];
                        for (int part = 0; part < parts.length; part++) {
                            block.loadPointer(RAX, address(lane, middle - 1 + part));
                            Value rows = block.load(RAX.plus(R9, plane * TILE_PLANE_BYTES + row * Long.BYTES));
                            parts[part] = block.shift(rows, (part - 1) * SIDE + HALO);
                        }
                        ofLanes[lane] = block.or(parts[0], parts[1], parts[2]);
                    }
                    Value[] ofRows = block.transpose(ofLanes);
                    for (int i = 0; i < lanes; i++) {
                        Address to = R8.plus(plane * planeBytes + (row + i) * rowBytes);
                        block.store(to, ofRows[i]);
                        if (middle == SELF) {
                            block.store(to.plus(originalBytes), ofRows[i]);
                        }
                    }
                }
            }
            block.emit();
            assembler.add(R8, HALO * rowBytes);
        }

        /** Steps the windows in place. R10 is the top valid row, R11 the number of valid rows, and RDX the generations. */
        private void step() {
            assembler.move(R10, WINDOWS);
            assembler.multiply(R11, stripes, HALO);
            assembler.add(R11, 2 * HALO);
            assembler.load(RDX, generations);
            assembler.loadAddress(RAX, BATCH.plus(addressIndex(1, 0) * Long.BYTES));
            assembler.store(prefetched, RAX);
            Label loop = assembler.bind(new Label());
            var end = new Label();
            for (Circuit circuit : circuits) {
                prefetchLane();
                assembler.move(RowLoop.FROM, R10);
                assembler.add(R10, rowBytes);
                assembler.add(R11, -2);
                assembler.move(RowLoop.TO, R10);
                assembler.move(RowLoop.ROWS, R11);
                new RowLoop(assembler, circuit, rowBytes, planeBytes).emit();
                assembler.add(RDX, -1);
                assembler.jumpIfZero(end);
            }
            assembler.jump(loop);
            assembler.bind(end);
        }

        /**
         * Starts to load the cells of one more lane of the next batch, so that they arrive while this batch is stepped. After
         * the last batch it reads stale addresses, which a prefetch may do.
         */
        private void prefetchLane() {
            assembler.load(R8, prefetched);
            for (int which = 0; which < ADDRESSES; which++) {
                assembler.load(RAX, R8.plus(which * Long.BYTES));
                int count = which == RESULT || which / 3 == SELF / 3 ? SIDE / HALO : 1;
                for (int i = 0; i < planes * count; i++) {
                    assembler.prefetch(RAX.plus(i / count * TILE_PLANE_BYTES + i % count * STRIPE_BYTES));
                }
            }
            assembler.add(R8, ADDRESSES * Long.BYTES);
            assembler.store(prefetched, R8);
        }

        /** Writes the results and the outcomes, from the last stripe up. The registers are used as in {@link #gather}. */
        private void scatter() {
            Address outcomes = BATCH.plus(outcomeIndex(0, 0) * Long.BYTES);
            var start = new VectorBlock(assembler);
            Value any = start.load(WINDOWS.plus(0));
            start.store(outcomes, start.apply(VectorOp.XOR, any, any));
            start.emit();
            assembler.multiply(R8, stripes, HALO * rowBytes);
            assembler.loadAddress(R8, WINDOWS.plus(R8, 0));
            assembler.multiply(R9, stripes, STRIPE_BYTES);
            assembler.load(RDX, stripes);
            Label loop = assembler.bind(new Label());
            assembler.add(R9, -STRIPE_BYTES);
            scatterStripe(outcomes);
            assembler.add(R8, -HALO * rowBytes);
            assembler.add(RDX, -1);
            assembler.jumpIfNotZero(loop);
        }

        private void scatterStripe(Address outcomes) {
            var block = new VectorBlock(assembler);
            Value earlier = block.load(outcomes);
            Value zero = block.apply(VectorOp.XOR, earlier, earlier);
            Value changed = zero;
            Value occupied = zero;
            for (int plane = 0; plane < planes; plane++) {
                for (int row = 0; row < HALO; row += lanes) {
                    var ofRows = new Value[lanes];
                    for (int i = 0; i < lanes; i++) {
                        Address from = R8.plus(plane * planeBytes + (row + i) * rowBytes);
                        Value next = block.load(from);
                        Value original = block.load(from.plus(originalBytes));
                        changed = assembler.avx == Avx.AVX512
                                ? block.gate(Gate.A | (Gate.B ^ Gate.C), changed, next, original)
                                : block.apply(VectorOp.OR, changed, block.apply(VectorOp.XOR, next, original));
                        occupied = block.apply(VectorOp.OR, occupied, next);
                        ofRows[i] = withoutHalo(block, next);
                    }
                    Value[] ofLanes = block.transpose(ofRows);
                    for (int lane = 0; lane < lanes; lane++) {
                        block.loadPointer(RAX, address(lane, RESULT));
                        block.store(RAX.plus(R9, plane * TILE_PLANE_BYTES + row * Long.BYTES), ofLanes[lane]);
                    }
                }
            }
            block.store(
                    outcomes,
                    block.or(
                            block.shift(earlier, 1),
                            columnBits(block, withoutHalo(block, changed), zero),
                            block.shift(columnBits(block, withoutHalo(block, occupied), zero), Integer.SIZE)));
            block.emit();
        }

        private Value withoutHalo(VectorBlock block, Value rows) {
            return block.shift(block.shift(rows, HALO), -2 * HALO);
        }

        /** Sets bit 0 of three bytes, if a mask has any of the western columns, of all columns, and of the eastern ones. */
        private Value columnBits(VectorBlock block, Value columns, Value zero) {
            Value west = block.shift(block.shift(columns, Long.SIZE - HALO), -1);
            Value east = block.shift(columns, HALO - SIDE);
            return block.or(
                    isPositive(block, west, zero),
                    block.shift(isPositive(block, columns, zero), Byte.SIZE),
                    block.shift(isPositive(block, east, zero), 2 * Byte.SIZE));
        }

        private Value isPositive(VectorBlock block, Value value, Value zero) {
            return block.shift(block.apply(VectorOp.SUBTRACT, zero, value), 1 - Long.SIZE);
        }
    }
}
