package dev.lockstep.life.kernel.cpu;

import static dev.lockstep.life.kernel.cpu.ColumnKernel.MAX_LANES;
import static dev.lockstep.life.kernel.cpu.RangeProgram.BUFFER_WORDS;
import static dev.lockstep.life.kernel.cpu.RangeProgram.CHUNK_WORDS;
import static dev.lockstep.life.kernel.cpu.RangeProgram.HISTORY_WORDS;

import dev.lockstep.life.kernel.count.SumPlan;
import dev.lockstep.life.kernel.cpu.RangeProgram.Place;
import dev.lockstep.life.kernel.cpu.RangeProgram.Stage;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's rectangle of cells, which a {@link RangeKernel} steps by one generation. The caller sets its size, fills in
 * the states with a halo of the rule's range on all sides, steps it, and reads the next states of the cells inside the halo.
 *
 * <p>Bit i of word j of a row is the cell in column 64·j + i. Row 0 is the first below the halo.
 */
public final class RangeWindow {
    /** The widest row, with its halo. */
    public static final int MAX_WORDS = 128;

    private static final int MAX_WEIGHT_PLANES = 4;
    private static final long EVEN_COLUMNS = 0x5555_5555_5555_5555L;

    private final RangeKernel kernel;
    private final int range;
    private final int planes;
    private final int minWords;
    private final int weightPlanes;

    /** The index of the first plane of the window. The buffers come before it. */
    private final int firstPlane;

    private final int[] arguments;
    private long[] words = new long[0];
    private int rows;
    private int rowWords;
    private int planeWords;

    /** The rows that {@link #shrink} has taken off the top. */
    private int rowsDropped;

    /** Whether the states and the next states have changed places. */
    private boolean swapped;

    public RangeWindow(RangeKernel kernel) {
        this.kernel = kernel;
        range = kernel.range();
        planes = kernel.planes();
        minWords = kernel.minWords();
        RangeProgram first = kernel.programs().getFirst();
        weightPlanes = first.weighing().isEmpty()
                ? 0
                : first.plan().fields().get(SumPlan.CELLS).planes();
        int buffers = kernel.programs().stream().mapToInt(RangeProgram::buffers).reduce(0, Math::max);
        firstPlane = buffers * BUFFER_WORDS + MAX_LANES;
        arguments = new int
                [2
                        * kernel.programs().stream()
                                .mapToInt(RangeProgram::maxPlaces)
                                .reduce(0, Math::max)];
    }

    /** About the most memory that a window takes to step this many words and rows. */
    public static long bytes(int words, int rows, int range, int planes) {
        return (long) Long.BYTES
                * (words + 2L * RangeKernel.haloWords(range) + 2 * MAX_LANES)
                * (rows + 4 * range + 8)
                * (3 * planes + MAX_WEIGHT_PLANES);
    }

    /**
     * Sets the size. The cells are then unknown until they are filled in.
     *
     * @param width the words of a row, with its halo. It is at most {@link #MAX_WORDS}.
     * @param height the rows, without the halo
     */
    public void resize(int width, int height) {
        rows = height;
        rowsDropped = 0;
        swapped = false;
        rowWords = Math.max(minWords, Math.ceilDiv(width, MAX_LANES) * MAX_LANES);
        // An odd number of cache lines keeps the planes in different sets of a cache.
        planeWords = (emptyRows() + rows + 2 * range + 2) * rowWords | MAX_LANES;
        int size = Math.toIntExact(firstPlane
                + (long) planeWords * (planes + weightPlanes + kernel.programs().size() * planes));
        if (words.length < size) {
            words = new long[size];
        }
    }

    /** Makes the next states the states. Their first and last rows become the halo, so fewer rows are left to step. */
    public void shrink() {
        rows -= 2 * range;
        rowsDropped += range;
        swapped = !swapped;
    }

    /** The array that holds the cells, until the next {@link #resize}. */
    public long[] words() {
        return words;
    }

    /** The distance in words from one row of a plane to the next. */
    public int rowWords() {
        return rowWords;
    }

    /** The index of the first word of a row of states. The rows of the halo above are negative. */
    public int stateIndex(int row, int plane) {
        return index(row, swapped ? planes + plane : plane);
    }

    /** The index of the first word of a row of next states. */
    public int nextIndex(int row, int plane) {
        return index(row, swapped ? plane : planes + plane);
    }

    /** The window's planes are two sets of states, the weights, and on a grid of triangles the next states of the odd cells. */
    private int index(int row, int plane) {
        return firstPlane + plane * planeWords + (emptyRows() + range + rowsDropped + row) * rowWords;
    }

    private int weightIndex(int row, int plane) {
        return index(row, 2 * planes + plane);
    }

    /** The index of a row of the results of the first or the second program. */
    private int outputIndex(int program, int row, int plane) {
        return program == 0 ? nextIndex(row, plane) : weightIndex(row, weightPlanes + plane);
    }

    /** The rows above the halo that the first running sums read. */
    private int emptyRows() {
        return 2 * range + 4;
    }

    /**
     * Computes the next states.
     *
     * @param odd whether x + y is odd, in the pattern's coordinates, for the first cell of row 0
     */
    public void step(int phase, boolean odd) {
        List<RangeProgram> programs = kernel.programs();
        int end = (rows + range) * rowWords;
        for (int at = -range * rowWords; weightPlanes > 0 && at < end; at += CHUNK_WORDS) {
            run(programs.getFirst().weighing(), at, Math.min(CHUNK_WORDS, end - at), 0);
        }
        for (int plane = 0; plane < Math.max(1, weightPlanes); plane++) {
            int halo = weightPlanes == 0 ? stateIndex(-range, 0) : weightIndex(-range, plane);
            Arrays.fill(words, halo - emptyRows() * rowWords, halo, 0);
        }
        for (int i = 0; i < programs.size(); i++) {
            sweep(programs.get(i), phase, i);
        }
        for (int row = 0; programs.size() > 1 && row < rows; row++) {
            takeOddCells(row, odd == (row % 2 == 0) ? EVEN_COLUMNS : ~EVEN_COLUMNS);
        }
    }

    private void sweep(RangeProgram program, int phase, int output) {
        for (RangeProgram.History history : program.histories()) {
            int kept = wordsOf(history);
            for (int plane = 0; plane < history.planes(); plane++) {
                int buffer = bufferIndex(history.firstPlane() + plane);
                Arrays.fill(words, buffer - kept, buffer, 0);
            }
        }
        int end = rows * rowWords;
        for (int at = -program.plan().leadRows() * rowWords; at < end; ) {
            // A chunk ends where the rows that are wanted begin.
            int count = Math.min(CHUNK_WORDS, (at < 0 ? 0 : end) - at);
            run(program.summing(), at, count, output);
            if (at >= 0) {
                run(program.deciding(phase), at, count, output);
            }
            keepHistories(program, count);
            at += count;
        }
    }

    private void keepHistories(RangeProgram program, int count) {
        for (RangeProgram.History history : program.histories()) {
            int kept = wordsOf(history);
            for (int plane = 0; plane < history.planes(); plane++) {
                int start = bufferIndex(history.firstPlane() + plane) - kept;
                System.arraycopy(words, start + count, words, start, kept);
            }
        }
    }

    private int wordsOf(RangeProgram.History history) {
        return history.rows() * rowWords + Math.ceilDiv(history.columns(), Long.SIZE);
    }

    /** Runs loops on the chunk that starts a number of words after the start of row 0. */
    private void run(List<Stage> stages, int at, int count, int output) {
        for (Stage stage : stages) {
            List<Place> places = stage.places();
            for (int i = 0; i < places.size(); i++) {
                Place place = places.get(i);
                arguments[2 * i] = start(place, at, output) + place.dy() * rowWords + (place.dx() >> 6);
                arguments[2 * i + 1] = place.dx() & (Long.SIZE - 1);
            }
            stage.loop().run(words, arguments, count);
        }
    }

    private int start(Place place, int at, int output) {
        return switch (place.array()) {
            case BUFFERS -> bufferIndex(place.plane());
            case STATES -> at + stateIndex(0, place.plane());
            case WEIGHTS -> at + weightIndex(0, place.plane());
            case NEXT_STATES -> at + outputIndex(output, 0, place.plane());
        };
    }

    private static int bufferIndex(int buffer) {
        return buffer * BUFFER_WORDS + HISTORY_WORDS;
    }

    /** Replaces some columns of a row of next states with the results of the odd cells' program. */
    private void takeOddCells(int row, long columns) {
        for (int plane = 0; plane < planes; plane++) {
            int even = nextIndex(row, plane);
            int odd = outputIndex(1, row, plane);
            for (int word = 0; word < rowWords; word++) {
                words[even + word] ^= (words[even + word] ^ words[odd + word]) & columns;
            }
        }
    }
}
