// Takes apart a board whose cells have period STRIDE. A cluster is the cells that touch or share a neighbour when all
// phases are overlaid. It is counted if it is in the table of Commons.java, and otherwise reported for the host to name.
#pragma once
#include "board.cuh"

constexpr int MOST_CLUSTERS = 256;

struct Results {
    unsigned nextSoup, reported;

    // For each cluster of the table.
    unsigned counts[COMMONS];

    // For each soup, a count of strides by which it had settled; or HARD. There are as many as there are soups.
    int strides[1];
};

struct Report {
    int soup;
    Word rows[LANES];
};

struct Commons {
    const unsigned short* __restrict__ slots;
    const Word* __restrict__ rows;

    // The index of a cluster, of which each lane has a row; or -1.
    DEVICE int find(Word row) const {
        const Word mixed = row * (0x9E3779B1u + laneIndex() * 0x85EBCA6Au);
        for (unsigned slot = addAcross(mixed ^ mixed >> 15) * 0x9E3779B1u >> (32 - SLOT_BITS);; slot = (slot + 1) % (1u << SLOT_BITS)) {
            const int index = fromLane(0, slots[slot] - 1);
            if (index < 0 || !lanesWhere(rows[index * LANES + laneIndex()] != row)) return index;
        }
    }
};

// What one soup has left. Nothing is counted before `commit`, and the host ignores the reports of a hard soup.
struct Harvest {
    Commons commons;
    Results* results;
    Report* reports;
    int soup;

    // In shared memory.
    unsigned short* found;
    int count = 0;

    // Adds a cluster with the corner of its box at (0, 0), of which each lane has a row. Returns false if there is no room.
    DEVICE bool add(Word row) {
        const int index = commons.find(row);
        if (index >= 0) {
            if (count == MOST_CLUSTERS) return false;
            if (laneIndex() == 0) found[count] = index;
            count++;
            return true;
        }
        const unsigned place = fromLane(0, laneIndex() == 0 ? atomicAdd(&results->reported, 1) : 0);
        if (place >= MOST_REPORTS) return false;
        if (laneIndex() == 0) reports[place].soup = soup;
        reports[place].rows[laneIndex()] = row;
        return true;
    }

    DEVICE void commit() {
        __syncwarp();
        for (int i = laneIndex(); i < count; i += LANES) atomicAdd(&results->counts[found[i]], 1);
        __syncwarp();
    }

    // Adds every cluster of a board, and empties it. Returns false if one is too large.
    DEVICE bool addAll(Board& board) {
        for (int column = board.left / 32u; 32 * column < board.right; column++) {
            for (int y = board.top; y < board.bottom;) {
                const Word cells = board.now[column * SIDE + y + laneIndex()];
                const unsigned rows = lanesWhere(cells);
                y += rows ? lowestBit(rows) : LANES;
                if (rows && !addCluster(board, 32 * column + lowestBit(fromLane(lowestBit(rows), cells)), y)) return false;
            }
        }
        return true;
    }

    DEVICE bool addCluster(Board& board, int seedX, int seedY) {
        // The seed is the first cell of its cluster in a column of words, so most of the cluster lies below it.
        const int x = seedX - 32, y = (seedY - 24) & ~1;
        Window cells;
        cells.load(board.now, x, y);
        Window overlay = cells, phase = cells;
#pragma unroll 1
        for (int generation = 1; generation < STRIDE; generation++) {
            phase.step();
            UNROLLED(r, 2) overlay.setRow(r, overlay.row(r) | phase.row(r));
        }
        Window cluster;
        UNROLLED(r, 2) cluster.setRow(r, u64(y + 2 * laneIndex() + r == seedY) << 32);
        flood(cluster, overlay);

        // The overlay is wrong near the window's edge, and the cluster must not come within two cells of that.
        const bool nearEdge = laneIndex() < BLOCK / 2 || laneIndex() >= LANES - BLOCK / 2;
        if (lanesWhere((cluster.row(0) | cluster.row(1)) & (nearEdge ? ~0ull : 0xFF000000000000FFull))) return false;
        Window{}.store(board.now, x, y, cluster);
        __syncwarp();
        return addAtOrigin(cells.row(0) & cluster.row(0), cells.row(1) & cluster.row(1));
    }

    // Grows a cluster by every cell of the overlay within two of it.
    static DEVICE void flood(Window& cluster, const Window& overlay) {
        for (bool grew = true; grew;) {
            u64 wide[2];
            UNROLLED(r, 2) {
                const u64 three = cluster.row(r) | cluster.row(r) << 1 | cluster.row(r) >> 1;
                wide[r] = three << 1 | three >> 1;
            }
            const u64 both = wide[0] | wide[1];
            const u64 first = both | __shfl_up_sync(ALL_LANES, both, 1) | __shfl_down_sync(ALL_LANES, wide[0], 1);
            const u64 second = both | __shfl_up_sync(ALL_LANES, wide[1], 1) | __shfl_down_sync(ALL_LANES, both, 1);
            const u64 gained[] = {first & overlay.row(0) & ~cluster.row(0), second & overlay.row(1) & ~cluster.row(1)};
            UNROLLED(r, 2) cluster.setRow(r, cluster.row(r) | gained[r]);
            grew = lanesWhere(gained[0] | gained[1]);
        }
    }

    // As `add`, for a cluster of which each lane has two rows of a window.
    DEVICE bool addAtOrigin(u64 even, u64 odd) {
        const u64 columns = u64(orAcross((even | odd) >> 32)) << 32 | orAcross(even | odd);
        const int left = __ffsll(columns) - 1, firstLane = lowestBit(lanesWhere(even | odd));
        const int top = 2 * firstLane + (fromLane(firstLane, even) == 0), wanted = top + laneIndex();
        const bool tooLow = (even && 2 * laneIndex() >= top + LANES) || (odd && 2 * laneIndex() + 1 >= top + LANES);
        if (columns >> left >> 32 || lanesWhere(tooLow)) return false;
        const Word fromEven = fromLane(wanted / 2, Word(even >> left)), fromOdd = fromLane(wanted / 2, Word(odd >> left));
        return add(wanted >= 2 * LANES ? 0 : wanted % 2 ? fromOdd : fromEven);
    }
};
