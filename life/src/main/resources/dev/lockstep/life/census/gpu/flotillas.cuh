// Takes spaceships off the board that are about to reach its edge. These are the ones that RemovedSpaceships cannot hold:
// unknown ones, several that fly close together, and any for which no lane is free.
//
// Such a flotilla is counted at once, and only its box is kept. It cannot be put back, so the soup is deferred if anything
// comes near it.
#pragma once
#include "ash.cuh"
#include "spaceships.cuh"

// A flotilla's period must divide this.
constexpr int FLOTILLA_PERIOD = 12;

// Flotillas are looked for in the windows that come this near to the edge.
constexpr int EDGE_BAND = MARGIN + 40;

struct Flotilla {
    // The box at the generation at which it was taken, in the board's coordinates.
    MovingBox box;
    int generation, unused;

    DEVICE MovingBox at(int later) const {
        const float dx = box.speedX * (later - generation), dy = box.speedY * (later - generation);
        return {box.left + dx, box.top + dy, box.right + dx, box.bottom + dy, box.speedX, box.speedY};
    }
};

static_assert(sizeof(Flotilla) == 32, "SoupKernel.java makes room for 32 bytes");

struct Flotillas {
    // Room for MAX_FLOTILLAS, in global memory.
    Flotilla* list;
    int count = 0;

    // Whether one was still over the board at the last call of `areClear`.
    bool overBoard = false;

    static DEVICE bool isNearEdge(uchar4 window) {
        return min(window.x, window.y) < EDGE_BAND / BLOCK || max(window.x, window.y) + BLOCKS_PER_WINDOW > BLOCKS - EDGE_BAND / BLOCK;
    }

    // Takes the cells of the 32x32 square around a block, if they are a flotilla. Returns false if the soup must be deferred.
    DEVICE bool take(Board& board, AshCounter& counter, int column, int row, int generation) {
        // The square is the middle of this window.
        const int x = BLOCK * column - 3 * BLOCK / 2 - 16, y = BLOCK * (row - 1) - 16;
        Window square;
        UNROLLED(r, 2) square.setRow(r, laneIndex() >= 8 && laneIndex() < 24 ? 0xFFFFFFFF0000ull : 0);
        Window cells;
        cells.load(board.now, x, y);
        cells = cells & square;
        Word first, again;
        if (!cells.toOrigin(first)) return true;

        Window later = cells, swept = cells;
#pragma unroll 1
        for (int i = 0; i < FLOTILLA_PERIOD; i++) later.step(), swept = swept | later;
        if (!later.toOrigin(again) || lanesWhere(first != again)) return true;
        const int4 from = cells.bounds(), to = later.bounds(), all = swept.bounds();
        const int dx = to.x - from.x, dy = to.y - from.y;
        if (dx == 0 && dy == 0) return true;
        if (count == MAX_FLOTILLAS || !counter.add(first)) return false;

        // The box is longer than the swept cells by one period's move, so it holds them at any time in the period. A hexagonal
        // rule needs half a cell more, as in Orbit.java.
        const MovingBox box = {x + all.x - max(dx, 0) - 0.5f, y + all.y - max(dy, 0) - 0.5f, x + all.z - min(dx, 0) + 0.5f,
                               y + all.w - min(dy, 0) + 0.5f, float(dx) / FLOTILLA_PERIOD,   float(dy) / FLOTILLA_PERIOD};
        bool meets = false;
        for (int i = laneIndex(); i < count; i += LANES) meets |= box.contactTime(list[i].at(generation), 0, 0) < NEVER;
        if (laneIndex() == 0) list[count] = {box, generation, 0};
        count++;
        board.erase(x, y, cells);
        return !lanesWhere(meets);
    }

    // Whether nothing on the board can affect a flotilla in the next interval, and no removed ship ever can. Call this before
    // each interval.
    DEVICE bool areClear(const Board& board, const RemovedSpaceships& removed, int generation) {
        // Other cells spread one cell in a generation, and affect a flotilla from two cells away. One more allows for rounding.
        constexpr float ZONE = CHECK_INTERVAL + 3;
        overBoard = false;
        bool meets = false;
        for (int i = 0; i < count; i++) {
            const MovingBox box = list[i].at(generation);
            meets |= removed.kind >= 0 && box.contactTime(removed.ships[removed.kind].box, removed.x, removed.y) < NEVER;
            const MovingBox next = list[i].at(generation + CHECK_INTERVAL);
            const int left = fminf(box.left, next.left) - ZONE, top = fminf(box.top, next.top) - ZONE;
            const int right = fmaxf(box.right, next.right) + ZONE, bottom = fmaxf(box.bottom, next.bottom) + ZONE;
            if (max(left, top) < SIDE && min(right, bottom) >= 0) overBoard = true;
            for (int y = max(top, board.top) + laneIndex(); y <= min(bottom, board.bottom); y += LANES) {
                for (int x = max(left, board.left); x <= min(right, board.right); x += 32) meets |= (board.cellsAt(x, y) & lowBits(right + 1 - x)) != 0;
            }
        }
        return !lanesWhere(meets);
    }
};
