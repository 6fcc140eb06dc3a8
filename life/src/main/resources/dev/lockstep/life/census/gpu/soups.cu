// Runs soups until they settle, and counts their ash. SoupLaunch.java launches it.
//
// Launch: blocks of one warp, each with an empty board of its own, which it leaves empty. A warp takes the next soup
// when it has finished one. Its lanes always stay together.
//
// A soup is DEFERRED to the CPU if its activity reaches the edge of the board or MAX_INTERVALS, or if its ash is anything but
// spaceships and clusters that repeat after CHECK_INTERVAL generations, or if it may belong in a tally. SoupKernel.java defines the constants,
// and generates rule.cuh.
#include "flotillas.cuh"
#include "seeds.cuh"
#include "occupancy.cuh"

// A warp often waits for memory, so a multiprocessor takes as many as it can.
constexpr int RESIDENT_BLOCKS = residentBlocks(LANES, 32);

// The number of intervals between two searches for spaceships to remove.
constexpr int INTERVALS_PER_SHIP_SEARCH = 4;

// What each warp has in global memory.
struct WarpMemory {
    Word copies[2 * WORDS_PER_COPY];
    Flotilla flotillas[MAX_FLOTILLAS];
    unsigned short found[MAX_CLUSTERS];
};

// Runs a soup. Returns the number of intervals after which only the removed spaceships moved, or DEFERRED.
DEVICE int settle(Board& board, RemovedSpaceships& removed, Flotillas& flotillas, AshCounter& counter) {
    int lastActive = 0;
    for (int interval = 0; interval < MAX_INTERVALS; interval++) {
        const int windows = removed.restoreThreatened(CHECK_INTERVAL * interval) ? board.placeWindows() : -1;
        if (windows < 0) return DEFERRED;
        if (flotillas.count > 0 && !flotillas.areClear(board, removed, CHECK_INTERVAL * interval)) return DEFERRED;
        if (windows == 0 && !flotillas.overBoard && removed.hasEscaped()) return lastActive;
        board.step(windows);
        removed.advance();
        if (windows > 0) lastActive = interval + 1;
        for (int i = 0; interval % INTERVALS_PER_SHIP_SEARCH == INTERVALS_PER_SHIP_SEARCH - 1 && i < windows; i++) {
            const uchar4 place = board.changes.windows[i];
            if (Flotillas::isNearEdge(place) && !flotillas.take(board, counter, place.z, place.y, CHECK_INTERVAL * (interval + 1))) return DEFERRED;
            removed.removeShips(place.z, place.y, CHECK_INTERVAL * (interval + 1));
        }
    }
    return DEFERRED;
}

DEVICE bool addShips(AshCounter& counter, const RemovedSpaceships& removed) {
    for (unsigned rest = removed.occupiedLanes(); rest != 0; rest &= rest - 1) {
        const u64 cells = removed.ships[fromLane(lowestBit(rest), removed.kind)].cells;
        if (!counter.add(laneIndex() < BLOCK ? cells >> BLOCK * laneIndex() & 0xFF : 0)) return false;
    }
    return true;
}

// Whether a soup may be a diehard or have a large ash, which the CPU tallies. A spaceship's population depends on its phase, so
// the limit has room to spare.
DEVICE bool mayBeTallied(const AshCounter& counter, int intervals) {
    const int population = reduceAdd(counter.population);
    return HAS_TALLIES && (population == 0 ? CHECK_INTERVAL * intervals >= MESSLESS : population >= MEGASIZED * 9 / 10);
}

extern "C" __global__ void __launch_bounds__(LANES, RESIDENT_BLOCKS)
    soups(const Word* __restrict__ hashes, const Layout* __restrict__ layout, int count, WarpMemory* memory, const Ship* __restrict__ ships, int knownShips,
          const unsigned short* __restrict__ slots, const Word* __restrict__ clusters, Results* results, Report* reports) {
    __shared__ Changes changes;
    WarpMemory& own = memory[blockIdx.x];
    Board board(own.copies, changes);
    while (true) {
        const int soup = fromLane(0, laneIndex() == 0 ? atomicAdd(&results->nextSoup, 1) : 0);
        if (soup >= count) return;
        board.fill(hashes[soup * HASH_WORDS + laneIndex() % HASH_WORDS], *layout);
        RemovedSpaceships removed(board, ships, knownShips);
        AshCounter counter = {{slots, clusters}, results, reports, soup, own.found};
        Flotillas flotillas = {own.flotillas};
        const int intervals = settle(board, removed, flotillas, counter);
        const bool counted = intervals != DEFERRED && addShips(counter, removed) && counter.addAll(board) && !mayBeTallied(counter, intervals);
        if (counted) counter.commit();
        if (laneIndex() == 0) (&results->intervals[0])[soup] = counted ? intervals : DEFERRED;
        board.clear();
    }
}
