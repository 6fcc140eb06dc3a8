// The spaceships that are off a soup's board, one in each lane. Flight.java is its twin on the CPU.
#pragma once
#include "board.cuh"

constexpr float NEVER = 1e30f;

// Ships are not looked for among more cells than these.
constexpr int MOST_CELLS_AROUND = 24;

// As Hull.java.
struct Hull {
    float left, top, right, bottom, speedX, speedY;

    // In how many generations another hull, which is moved by (dx, dy), may first be near this one; or NEVER.
    DEVICE float meeting(const Hull& other, int dx, int dy) const {
        constexpr float NEAR = 2.25f;
        const float2 across = overlap(left - NEAR - other.right - dx, right + NEAR - other.left - dx, other.speedX - speedX);
        const float2 down = overlap(top - NEAR - other.bottom - dy, bottom + NEAR - other.top - dy, other.speedY - speedY);
        const float first = fmaxf(0, fmaxf(across.x, down.x));
        return first <= fminf(across.y, down.y) ? first : NEVER;
    }

    // The times t at which speed * t lies between two bounds.
    static DEVICE float2 overlap(float low, float high, float speed) {
        if (speed == 0) return low <= 0 && high >= 0 ? float2{-NEVER, NEVER} : float2{NEVER, -NEVER};
        return {fminf(low / speed, high / speed), fmaxf(low / speed, high / speed)};
    }
};

// As Ships.Phase.
struct Ship {
    u64 cells;
    int next, dx, dy;
    int zoneLeft, zoneTop, zoneWidth, zoneHeight;
    Hull hull;
};

static_assert(sizeof(Ship) == 64, "SoupKernel.java writes 16 words");

struct Flight {
    Board& board;
    const Ship* __restrict__ ships;
    int knownShips;

    // This lane's ship, or -1; where it is; and the generation at which it may come near another.
    int kind = -1, x = 0, y = 0;
    float due = NEVER;

    DEVICE Flight(Board& board, const Ship* ships, int knownShips) : board(board), ships(ships), knownShips(knownShips) {}

    // The lanes that have a ship.
    DEVICE unsigned flying() const { return lanesWhere(kind >= 0); }

    // This lane's row of the zone of a ship, which overlaps the board's box.
    DEVICE Word zoneRow(const Ship& ship, int shipX, int shipY) const {
        const Word cells = board.cellsAt(shipX + ship.zoneLeft, shipY + ship.zoneTop + laneIndex());
        return laneIndex() < ship.zoneHeight ? cells & ~0u >> (32 - ship.zoneWidth) : 0;
    }

    // The first lane whose ship anything could affect in the next stride, or -1.
    DEVICE int firstInDanger(int generation) const {
        bool overBoard = false;
        if (kind >= 0) {
            const Ship& ship = ships[kind];
            const int left = x + ship.zoneLeft, top = y + ship.zoneTop;
            overBoard = left < board.right && top < board.bottom && left + ship.zoneWidth > board.left && top + ship.zoneHeight > board.top;
        }
        for (unsigned rest = lanesWhere(overBoard); rest != 0; rest &= rest - 1) {
            const int lane = lowestBit(rest);
            if (lanesWhere(zoneRow(ships[fromLane(lane, kind)], fromLane(lane, x), fromLane(lane, y)))) return lane;
        }
        return lowestBit(lanesWhere(due <= generation + STRIDE));
    }

    // Puts back the ships that are in danger. Returns false if one is off the board.
    DEVICE bool land(int generation) {
        while (flying()) {
            const int lane = firstInDanger(generation);
            if (lane < 0) break;
            const int atX = fromLane(lane, x), atY = fromLane(lane, y);
            if (!board.use(atX, atY, BLOCK)) return false;
            board.flip(atX, atY, ships[fromLane(lane, kind)].cells);
            if (laneIndex() == lane) kind = -1, due = NEVER;
        }
        return true;
    }

    DEVICE void advance() {
        if (kind < 0) return;
        const Ship& ship = ships[kind];
        x += ship.dx, y += ship.dy, kind = ship.next;
    }

    // Takes off the known ships around a block, in reading order, up to the first cluster that is none. That is always
    // safe, since `land` comes before the next stride.
    DEVICE void lift(int column, int row, int generation) {
        const int fromX = BLOCK * column - 3 * BLOCK / 2, fromY = BLOCK * (row - 1);
        Word around = board.cellsAt(fromX, fromY + laneIndex());
        if (addAcross(__popc(around)) > MOST_CELLS_AROUND) return;
        for (unsigned rows = lanesWhere(around); rows != 0; rows = lanesWhere(around)) {
            const int top = lowestBit(rows);
            const Word cluster = clusterOf(laneIndex() == top ? around & -around : 0, around);
            const Word columns = orAcross(cluster);
            const int left = lowestBit(columns);
            if (columns >> left >> BLOCK || lanesWhere(cluster) >> top >> BLOCK) return;
            const u64 own = cluster ? u64(cluster >> left) << BLOCK * (laneIndex() - top) : 0;
            const int found = find(u64(orAcross(own >> 32)) << 32 | orAcross(own)), lane = lowestBit(~flying());
            if (found < 0 || lane < 0) return;
            lift(lane, found, fromX + left, fromY + top, generation);
            around ^= cluster;
        }
    }

    // The cells that can be reached from a seed in steps of two. Each lane has a row.
    static DEVICE Word clusterOf(Word seed, Word cells) {
        for (Word cluster = seed;;) {
            Word near = cluster;
            UNROLLED(i, 2) {
                near |= near << 1 | near >> 1;
                near |= __shfl_up_sync(ALL_LANES, near, 1) | __shfl_down_sync(ALL_LANES, near, 1);
            }
            if (!lanesWhere(near & cells & ~cluster)) return cluster;
            cluster = near & cells;
        }
    }

    // The kind of ship with these cells, or -1.
    DEVICE int find(u64 cells) const {
        for (int first = 0; first < knownShips; first += LANES) {
            const unsigned found = lanesWhere(first + laneIndex() < knownShips && ships[first + laneIndex()].cells == cells);
            if (found) return first + lowestBit(found);
        }
        return -1;
    }

    DEVICE void lift(int lane, int liftedKind, int atX, int atY, int generation) {
        const Ship& ship = ships[liftedKind];
        float meeting = kind >= 0 ? generation + ship.hull.meeting(ships[kind].hull, x - atX, y - atY) : NEVER;
        due = fminf(due, meeting);
        for (int distance = LANES / 2; distance > 0; distance /= 2) meeting = fminf(meeting, __shfl_xor_sync(ALL_LANES, meeting, distance));
        if (laneIndex() == lane) kind = liftedKind, x = atX, y = atY, due = meeting;
        board.flip(atX, atY, ship.cells);
    }

    // Whether no ship will ever come near another, or near a board that has stopped changing.
    DEVICE bool hasEscaped() const {
        const Hull ash = {float(board.left - STRIDE), float(board.top - STRIDE), float(board.right + STRIDE), float(board.bottom + STRIDE), 0, 0};
        return !lanesWhere(kind >= 0 && (due < NEVER || ash.meeting(ships[kind].hull, x, y) < NEVER));
    }
};
