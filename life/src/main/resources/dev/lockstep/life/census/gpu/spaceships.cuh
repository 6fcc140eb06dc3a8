// The spaceships that have been removed from a soup's board, one in each lane. They are moved by arithmetic, and put
// back before anything could affect them. RemovedSpaceships.java is the counterpart on the CPU.
#pragma once
#include "board.cuh"

constexpr float NEVER = 1e30f;

// Spaceships are not looked for in a square that has more cells than this.
constexpr int MAX_CELLS_AROUND = 24;

// A box that moves at a constant velocity and contains every phase of a ship, as in MovingBox.java.
struct MovingBox {
    float left, top, right, bottom, speedX, speedY;

    // The number of generations until another box, offset by (dx, dy), may first be near this one; or NEVER.
    DEVICE float contactTime(const MovingBox& other, int dx, int dy) const {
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

// One phase of a known spaceship. KnownSpaceships.Phase in Java documents the fields.
struct Ship {
    u64 cells;
    int next, dx, dy;
    int zoneLeft, zoneTop, zoneWidth, zoneHeight;
    MovingBox box;
};

static_assert(sizeof(Ship) == 64, "SoupKernel.java writes 16 words");

struct RemovedSpaceships {
    Board& board;
    const Ship* __restrict__ ships;
    int knownShips;

    // This lane's ship, as an index into `ships` or -1 for none; its position; and the first generation at which it may
    // come near another removed ship.
    int kind = -1, x = 0, y = 0;
    float firstContact = NEVER;

    DEVICE RemovedSpaceships(Board& board, const Ship* ships, int knownShips) : board(board), ships(ships), knownShips(knownShips) {}

    // The lanes that have a ship.
    DEVICE unsigned occupiedLanes() const { return lanesWhere(kind >= 0); }

    // This lane's row of the live cells in a ship's zone. The zone must overlap the board's bounding box.
    DEVICE Word zoneRow(const Ship& ship, int shipX, int shipY) const {
        const Word cells = board.cellsAt(shipX + ship.zoneLeft, shipY + ship.zoneTop + laneIndex());
        return laneIndex() < ship.zoneHeight ? cells & ~0u >> (32 - ship.zoneWidth) : 0;
    }

    // The first lane whose ship anything could affect in the next interval, or -1.
    DEVICE int firstThreatened(int generation) const {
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
        return lowestBit(lanesWhere(firstContact <= generation + CHECK_INTERVAL));
    }

    // Puts back the ships that anything could affect in the next interval. Returns false if one lies outside the board.
    DEVICE bool restoreThreatened(int generation) {
        while (occupiedLanes()) {
            const int lane = firstThreatened(generation);
            if (lane < 0) break;
            const int atX = fromLane(lane, x), atY = fromLane(lane, y);
            if (!board.use(atX, atY, BLOCK)) return false;
            board.flip(atX, atY, ships[fromLane(lane, kind)].cells);
            if (laneIndex() == lane) kind = -1, firstContact = NEVER;
        }
        return true;
    }

    DEVICE void advance() {
        if (kind < 0) return;
        const Ship& ship = ships[kind];
        x += ship.dx, y += ship.dy, kind = ship.next;
    }

    // Removes the known spaceships around a block, in reading order, and stops at the first cluster that is not one. A
    // removal is always safe, since `restoreThreatened` runs before the next interval.
    DEVICE void removeShips(int column, int row, int generation) {
        const int fromX = BLOCK * column - 3 * BLOCK / 2, fromY = BLOCK * (row - 1);
        Word around = board.cellsAt(fromX, fromY + laneIndex());
        if (reduceAdd(__popc(around)) > MAX_CELLS_AROUND) return;
        for (unsigned rows = lanesWhere(around); rows != 0; rows = lanesWhere(around)) {
            const int top = lowestBit(rows);
            const Word cluster = clusterOf(laneIndex() == top ? around & -around : 0, around);
            const Word columns = reduceOr(cluster);
            const int left = lowestBit(columns);
            if (columns >> left >> BLOCK || lanesWhere(cluster) >> top >> BLOCK) return;
            const u64 own = cluster ? u64(cluster >> left) << BLOCK * (laneIndex() - top) : 0;
            const int found = find(u64(reduceOr(own >> 32)) << 32 | reduceOr(own)), lane = lowestBit(~occupiedLanes());
            if (found < 0 || lane < 0) return;
            removeShip(lane, found, fromX + left, fromY + top, generation);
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

    // The index in `ships` of the phase with these cells, or -1.
    DEVICE int find(u64 cells) const {
        for (int first = 0; first < knownShips; first += LANES) {
            const unsigned found = lanesWhere(first + laneIndex() < knownShips && ships[first + laneIndex()].cells == cells);
            if (found) return first + lowestBit(found);
        }
        return -1;
    }

    DEVICE void removeShip(int lane, int removedKind, int atX, int atY, int generation) {
        const Ship& ship = ships[removedKind];
        float contactTime = kind >= 0 ? generation + ship.box.contactTime(ships[kind].box, x - atX, y - atY) : NEVER;
        firstContact = fminf(firstContact, contactTime);
        for (int distance = LANES / 2; distance > 0; distance /= 2) contactTime = fminf(contactTime, __shfl_xor_sync(ALL_LANES, contactTime, distance));
        if (laneIndex() == lane) kind = removedKind, x = atX, y = atY, firstContact = contactTime;
        board.flip(atX, atY, ship.cells);
    }

    // Whether no ship will ever come near another, or near a board that has stopped changing.
    DEVICE bool hasEscaped() const {
        const MovingBox ash = {float(board.left - CHECK_INTERVAL), float(board.top - CHECK_INTERVAL), float(board.right + CHECK_INTERVAL), float(board.bottom + CHECK_INTERVAL), 0, 0};
        return !lanesWhere(kind >= 0 && (firstContact < NEVER || ash.contactTime(ships[kind].box, x, y) < NEVER));
    }
};
