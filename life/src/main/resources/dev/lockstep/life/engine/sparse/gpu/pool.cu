// Everything that visits all tiles of one block of the pool: filling, sweeping, waking and measuring them.
// PoolKernels.java launches these, and tiles.cuh has the layout.
//
// Launch: any number of blocks of THREADS threads, whose warps take the tiles in turn. A lane has every 32nd row of a
// tile. All lanes of a warp stay together, except while they search the table.
#include "place.cuh"
#include "soup.cuh"
#include "totals.cuh"

// All lanes call this together.
DEVICE bool isEmpty(const Tile& tile, int copy) {
    Word any = 0;
    EACH_ROW(y) {
        const Row cells = occupied(tile, copy, y);
        UNROLLED(j, ROW_WORDS) any |= cells.word[j];
    }
    return __all_sync(ALL_LANES, any == 0);
}

// Draws a soup, whose top-left cell is (left, top), in copy 0 of free tiles: `across` for each row of tiles that it meets.
extern "C" __global__ void fill(Tile* tiles, unsigned count, unsigned across, i64 left, i64 top, int soupWidth,
                                int soupHeight, u64 seed, u64 threshold) {
    const Soup soup = {soupWidth, soupHeight, seed, threshold};
    EACH_TILE(i, count) {
        const i64 column = left / SIDE + i % across, row = top / SIDE + i / across;
        if (laneIndex() == 0) tiles[i].key = keyOf(unsigned(column), unsigned(row));
        EACH_ROW(y) {
            i64 group = (column * SIDE - left) >> 5;
            Word low = soup.draw(group, row * SIDE + y - top);
            for (int j = 0; j < ROW_WORDS; j++) {
                const Word high = soup.draw(++group, row * SIDE + y - top);
                tiles[i].rows[0][0][y].word[j] = __funnelshift_r(low, high, unsigned(-left & 31));
                low = high;
            }
        }
    }
}

// Enters the tiles that hold cells before a pass in a cleared directory, and frees the others.
extern "C" __global__ void sweep(Tile* tiles, unsigned count, Status* buffer, unsigned capacity, u64 pass) {
    const Directory directory(buffer, capacity);
    EACH_TILE(i, count) {
        Tile& tile = tiles[i];
        const u64 key = sharedKey(tile);
        if (key != 0 && !isEmpty(tile, pass % 2)) {
            if (laneIndex() == 0) directory.slots[directory.findOrAdd(key)].tile = &tile;
            continue;
        }
        if (key != 0) {
            EACH_ROW(y) UNROLLED(plane, PLANES) tile.rows[1 - pass % 2][plane][y] = {};
        }
        if (laneIndex() == 0) {
            tile.key = 0;
            directory.freeTiles[atomicAdd(&buffer->freeTiles, 1)] = &tile;
        }
    }
}

// Lists for a pass every place that sees a cell, or has some to overwrite.
extern "C" __global__ void wake_all(const Tile* tiles, unsigned count, Status* buffer, unsigned capacity, int width,
                                    int height, bool joined, u64 pass) {
    const Directory directory(buffer, capacity);
    if (directory.halted()) return;
    EACH_TILE(i, count) {
        const u64 key = sharedKey(tiles[i]);
        if (key == 0) continue;
        const Place place(key, {width, height, joined});
        unsigned zones = 0;
        EACH_ROW(y) zones |= place.zonesOf(occupied(tiles[i], pass % 2, y), y);
        if (__all_sync(ALL_LANES, zones == 0) && !isEmpty(tiles[i], 1 - pass % 2)) zones = WHOLE_TILE;
        place.wake(directory, zones, pass);
    }
}

// Measures the cells as they are before a pass.
extern "C" __global__ void tally(const Tile* tiles, unsigned count, u64 pass, Totals* totals) {
    static_assert(THREADS == WordDigests::BLOCK, "a thread makes each entry");
    __shared__ WordDigests digests;
    digests.prepare();

    const u64 nextWord = power(DIGEST_A, 32), nextRow = power(DIGEST_B, LANES);
    Tally tally;
    EACH_TILE(i, count) {
        const u64 key = sharedKey(tiles[i]);
        if (key == 0) continue;
        const u64 left = u64(columnOf(key)) * SIDE, top = u64(rowOf(key)) * SIDE;
        u64 factor = multiply(power(DIGEST_A, left), power(DIGEST_B, top + laneIndex()));
        EACH_ROW(y) {
            const Row cells = occupied(tiles[i], pass % 2, y);
            u64 digest = 0;
            UNROLLED(k, ROW_WORDS) {
                const int j = ROW_WORDS - 1 - k;
                u64 sum = 0;
                for (int plane = PLANES - 1; plane >= 0; plane--) {
                    sum = digests.withPlane(sum, tiles[i].rows[pass % 2][plane][y].word[j]);
                }
                digest = reduce(multiply(digest, nextWord) + sum);
                tally.count(cells.word[j], left + 32 * j, top + y);
            }
            tally.digest = reduce(tally.digest + multiply(digest, factor));
            factor = multiply(factor, nextRow);
        }
    }
    tally.addTo(totals);
}
