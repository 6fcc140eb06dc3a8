// The base case of the recursion: four leaves make a window of 64×64 cells, whose middle a warp advances directly. This is
// the only place where HashLife meets the rule.
//
// Java defines PHASES, and SPEED, which is the distance that StepPlan.java counts for a generation.
#pragma once
#include "store.cuh"
#include "warp-window.cuh"

// Returns this lane's row of the window's middle, after a distance of at most 16. All lanes call this together.
DEVICE LeafRow stepWindow(const LeafRecord& nw, const LeafRecord& ne, const LeafRecord& sw, const LeafRecord& se,
                          int distance, int phase) {
    constexpr int SPAN = 2;
    const bool north = laneIndex() < LANES / 2;
    WarpWindow<SPAN> window;
    Word occupied = 0;
    UNROLLED(r, SPAN) UNROLLED(j, SPAN) {
        const LeafRow row = LeafRow::of(north ? (j == 0 ? nw : ne) : (j == 0 ? sw : se), (SPAN * laneIndex() + r) % LEAF_SIDE);
        UNROLLED(plane, PLANES) window.cells[r][j][plane] = row.planes[plane];
        occupied |= row.occupied();
    }
    if (!__any_sync(ALL_LANES, occupied != 0)) return {};
#pragma unroll 1
    for (int generation = phase; generation < phase + distance / SPEED; generation++) {
        window.stepInPhase(generation % PHASES);
    }
    const int y = LEAF_SIDE / 2 + laneIndex();
    LeafRow middle;
    UNROLLED(plane, PLANES) {
        Word rows[SPAN];
        UNROLLED(r, SPAN) {
            const Word row = __funnelshift_r(window.cells[r][0][plane], window.cells[r][1][plane], LEAF_SIDE / 2);
            rows[r] = __shfl_sync(ALL_LANES, row, y / SPAN);
        }
        middle.planes[plane] = y % SPAN == 0 ? rows[0] : rows[1];
    }
    return middle;
}
