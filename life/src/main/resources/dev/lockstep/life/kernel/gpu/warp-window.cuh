// A square of cells that one warp holds in registers and steps under the rule of rule.cuh. This is all that the sparse
// and HashLife engines know of how a rule is computed.
//
// Each lane has SPAN whole rows of SPAN words. The rule's circuit first reduces each row to a few signals, and lanes
// exchange those of their first and last rows by shuffle. A rule that is not a circuit reads its neighbours from a copy
// of the window in shared memory instead. Every generation invalidates as many more cells at the window's border as the
// rule's range.
//
// All lanes call each function together. Java defines PLANES, and THREADS for a block.
#pragma once
#include "warp.cuh"

// Declares EvenRule and OddRule, for the two phases.
#include "rule.cuh"

template <int SPAN>
struct WarpWindow {
    Word cells[SPAN][SPAN][PLANES];

#if RULE_IS_CIRCUIT
    template <class Rule>
    DEVICE void step() {
        const WarpWindow old = *this;
        UNROLLED(j, SPAN) {
            Word signals[SPAN + 2][Rule::SIGNALS] = {};
            UNROLLED(r, SPAN) {
                Word line[3 * PLANES];
                UNROLLED(plane, PLANES) {
                    const Word own = old.cells[r][j][plane];
                    line[plane] = j == 0 ? own << 1 : __funnelshift_l(old.cells[r][j - 1][plane], own, 1);
                    line[PLANES + plane] = own;
                    line[2 * PLANES + plane] = j == SPAN - 1 ? own >> 1 : __funnelshift_r(own, old.cells[r][j + 1][plane], 1);
                }
                Rule::line(line, signals[r + 1]);
            }
            UNROLLED(s, Rule::SIGNALS) {
                if (Rule::READ_BEFORE >> s & 1) signals[0][s] = __shfl_up_sync(ALL_LANES, signals[SPAN][s], 1);
                if (Rule::READ_AFTER >> s & 1) signals[SPAN + 1][s] = __shfl_down_sync(ALL_LANES, signals[1][s], 1);
            }
            UNROLLED(r, SPAN) Rule::cell(signals[r], signals[r + 1], signals[r + 2], cells[r][j]);
        }
    }
#else
    // Rows come last, so that the lanes of a warp read different banks.
    using SharedCopy = Word[SPAN][PLANES][LANES * SPAN];

    // Lets a rule read the words around one word of the window. Whatever lies outside the window is empty.
    struct WordsAround {
        const SharedCopy& copy;
        int row, column;

        DEVICE Word at(int y, int j, int plane) const {
            return y >= 0 && y < LANES * SPAN && j >= 0 && j < SPAN ? copy[j][plane][y] : 0;
        }

        DEVICE Word operator()(int dx, int dy, int plane) const {
            const int first = dx < 0 ? column - 1 : column;
            return __funnelshift_r(at(row + dy, first, plane), at(row + dy, first + 1, plane), dx & 31);
        }
    };

    template <class Rule>
    DEVICE void step() {
        SharedCopy& copy = sharedCopy();
        const int top = laneIndex() * SPAN;
        UNROLLED(r, SPAN) UNROLLED(j, SPAN) UNROLLED(plane, PLANES) copy[j][plane][top + r] = cells[r][j][plane];
        __syncwarp();
        // The rule's code is long, so there is one copy of it. The selects keep the cells in registers.
#pragma unroll 1
        for (int word = 0; word < SPAN * SPAN; word++) {
            Word next[PLANES];
            Rule::next(WordsAround{copy, top + word / SPAN, word % SPAN}, next);
            UNROLLED(r, SPAN) UNROLLED(j, SPAN) UNROLLED(plane, PLANES) {
                cells[r][j][plane] = word == r * SPAN + j ? next[plane] : cells[r][j][plane];
            }
        }
        __syncwarp();
    }

    // This warp's copy. It is declared outside the template, so that both phases use the same memory.
    DEVICE static SharedCopy& sharedCopy() {
        __shared__ SharedCopy copies[THREADS / LANES];
        return copies[threadIdx.x / LANES];
    }
#endif

    DEVICE void stepInPhase(int phase) {
        if (phase == 0) {
            step<EvenRule>();
        } else {
            step<OddRule>();
        }
    }
};
