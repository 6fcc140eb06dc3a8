package dev.lockstep.life.census.gpu;

import dev.lockstep.life.census.soup.SoupLayout;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a {@link SoupLayout} as the struct {@code Layout} of {@code board.cuh}, with the soup in the middle of the board. */
final class LayoutTable {
    /** The largest {@link SoupLayout#side} that leaves a soup room to spread on the board. */
    static final int MAX_SIDE = SoupKernel.SIDE / 2;

    /** Room for the steps of any layout within {@link #MAX_SIDE}. */
    static final int MAX_BYTES = 1 << 21;

    private static final int LANES = SoupKernel.THREADS;
    private static final int HEADER_WORDS = 8;

    /** A square of the board that the lanes fill together, each one word of a row. */
    private record Square(int x, int y) {}

    private LayoutTable() {}

    static int[] of(SoupLayout layout) {
        // For each row of each square, the cells that each bit of the hash sets.
        var squares = new LinkedHashMap<Square, List<Map<Integer, Integer>>>();
        var xs = new IntSummaryStatistics();
        var ys = new IntSummaryStatistics();
        layout.forEachImage((bit, left, top, side) -> {
            for (int i = 0; i < side * side; i++) {
                int x = SoupKernel.SIDE / 2 + left + i % side;
                int y = SoupKernel.SIDE / 2 + top + i / side;
                xs.accept(x);
                ys.accept(y);
                squares.computeIfAbsent(
                                new Square(x & -LANES, y & -LANES),
                                _ -> Stream.<Map<Integer, Integer>>generate(TreeMap::new)
                                        .limit(LANES)
                                        .toList())
                        .get(y % LANES)
                        .merge(bit, 1 << x, (some, more) -> some | more);
            }
        });
        IntStream.Builder steps = IntStream.builder();
        squares.forEach((square, rows) -> addSteps(square, rows, steps));
        int[] words = IntStream.concat(IntStream.of(new int[HEADER_WORDS]), steps.build())
                .toArray();
        int length = (words.length - HEADER_WORDS) / (4 * LANES);
        int[] header = {xs.getMin(), ys.getMin(), xs.getMax() + 1, ys.getMax() + 1, length};
        System.arraycopy(header, 0, words, 0, header.length);
        return words;
    }

    private static void addSteps(Square square, List<Map<Integer, Integer>> rows, IntStream.Builder steps) {
        int length = rows.stream().mapToInt(Map::size).max().orElseThrow();
        var bits = rows.stream().map(row -> row.entrySet().iterator()).toList();
        for (int step = 0; step < length; step++) {
            for (int lane = 0; lane < LANES; lane++) {
                Map.Entry<Integer, Integer> bit =
                        bits.get(lane).hasNext() ? bits.get(lane).next() : Map.entry(0, 0);
                steps.add(bit.getKey())
                        .add(bit.getValue())
                        .add(square.x)
                        .add(step == length - 1 ? square.y + lane : -1);
            }
        }
    }
}
