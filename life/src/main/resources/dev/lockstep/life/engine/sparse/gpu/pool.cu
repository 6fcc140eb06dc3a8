// The kernels that visit all the tiles of one chunk of the pool: they fill, sweep, wake and measure them.
// PoolKernels.java launches them, and tiles.cuh describes the layout.
//
// Launch: any number of blocks of THREADS threads, whose warps take the tiles in turn. A lane has every 32nd row of a
// tile. All lanes of a warp stay together, except while they search the hash table.
#include "position.cuh"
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

// Generates a soup, whose top-left cell is (left, top), in copy 0 of free tiles. The soup is `across` tiles wide.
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

// Rebuilds a cleared directory. The tiles that hold cells before the given pass are entered in it, and the others are
// freed.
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

// Lists for a pass every position that has a cell in its window, or has old cells to overwrite.
extern "C" __global__ void wake_all(const Tile* tiles, unsigned count, Status* buffer, unsigned capacity, int width,
                                    int height, bool joined, u64 pass) {
    const Directory directory(buffer, capacity);
    if (directory.aborted()) return;
    EACH_TILE(i, count) {
        const u64 key = sharedKey(tiles[i]);
        if (key == 0) continue;
        const TilePosition position(key, {width, height, joined});
        unsigned zones = 0;
        EACH_ROW(y) zones |= position.zonesOf(occupied(tiles[i], pass % 2, y), y);
        if (__all_sync(ALL_LANES, zones == 0) && !isEmpty(tiles[i], 1 - pass % 2)) zones = WHOLE_TILE;
        position.wake(directory, zones, pass);
    }
}

// Measures the cells as they are before a pass.
extern "C" __global__ void summarize(const Tile* tiles, unsigned count, u64 pass, Totals* totals) {
    static_assert(THREADS == WordDigests::BLOCK, "a thread makes each entry");
    __shared__ WordDigests digests;
    digests.prepare();

    const u64 nextWord = power(DIGEST_A, 32), nextRow = power(DIGEST_B, LANES);
    LaneTotals laneTotals;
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
                laneTotals.count(cells.word[j], left + 32 * j, top + y);
            }
            laneTotals.digest = reduce(laneTotals.digest + multiply(digest, factor));
            factor = multiply(factor, nextRow);
        }
    }
    laneTotals.addTo(totals);
}
