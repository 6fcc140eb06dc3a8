package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.STRIPES;

import java.util.Arrays;

/** Sorts tiles into batches by the span of their awake stripes, so that the lanes of a vector have equal work. */
final class BatchSorter {
    private final BatchStepper stepper;
    private final int lanes;

    // These have a batch for each span. Batch 0 is for what is left over.
    private final int[] tiles;
    private final int[] firstStripes;
    private final int[] counts = new int[STRIPES + 1];

    BatchSorter(BatchStepper stepper) {
        this.stepper = stepper;
        lanes = stepper.lanes();
        tiles = new int[counts.length * lanes];
        firstStripes = new int[tiles.length];
    }

    void add(int tile, int stripes) {
        int span = Stripes.span(stripes);
        add(span, tile, Stripes.first(stripes), span);
    }

    private void add(int batch, int tile, int firstStripe, int span) {
        int entry = batch * lanes + counts[batch];
        tiles[entry] = tile;
        // A tile that shares a batch with wider ones may have to start above its first awake stripe.
        firstStripes[entry] = Math.min(firstStripe, STRIPES - span);
        if (++counts[batch] == lanes) {
            counts[batch] = 0;
            stepper.step(tiles, firstStripes, batch * lanes, lanes, span);
        }
    }

    /** Steps the tiles that did not fill a batch. Tiles of different spans now share batches. */
    void finish() {
        int widest = 0;
        for (int span = STRIPES; span > 0; span--) {
            for (int entry = span * lanes; entry < span * lanes + counts[span]; entry++) {
                widest = counts[0] == 0 ? span : widest;
                add(0, tiles[entry], firstStripes[entry], widest);
            }
        }
        if (counts[0] > 0) {
            stepper.step(tiles, firstStripes, 0, counts[0], widest);
        }
        clear();
        stepper.finish();
    }

    /** Forgets the tiles that wait. */
    void clear() {
        Arrays.fill(counts, 0);
    }
}
