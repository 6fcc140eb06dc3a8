// A row of words that a warp holds in registers, with WORDS neighbouring words of each of PLANES planes in each lane.
#pragma once
#include "warp.cuh"

// A piece is as many words as one instruction loads or stores.
constexpr int PIECE_WORDS = WORDS % 4 == 0 ? 4 : WORDS % 2 == 0 ? 2 : 1;
constexpr int PIECES = WORDS / PIECE_WORDS;
struct alignas(PIECE_WORDS * sizeof(Word)) Piece {
    Word word[PIECE_WORDS];
};

// A lane's part of a row.
struct Row {
    Piece piece[PLANES][PIECES];

    DEVICE Word& at(int plane, int j) { return piece[plane][j / PIECE_WORDS].word[j % PIECE_WORDS]; }
};

// Like stepRow, for a rule with a netlist that steps two neighbouring words at once. PairCompiler.java describes it.
template <class Rule>
DEVICE Row stepPairs(Row above, Row own, Row below) {
    Word sums[WORDS + 2][2];
    UNROLLED(j, WORDS) {
        sums[j + 1][0] = lop3<0x96>(above.at(0, j), own.at(0, j), below.at(0, j));
        sums[j + 1][1] = lop3<0xe8>(above.at(0, j), own.at(0, j), below.at(0, j));
    }
    UNROLLED(bit, 2) {
        sums[0][bit] = __shfl_up_sync(ALL_LANES, sums[WORDS][bit], 1);
        sums[WORDS + 1][bit] = __shfl_down_sync(ALL_LANES, sums[1][bit], 1);
    }
    Row next;
    UNROLLED(pair, WORDS / 2) {
        Word in[10], out[2];
        UNROLLED(i, 8) in[i] = sums[2 * pair + i / 2][i % 2];
        UNROLLED(i, 2) in[8 + i] = own.at(0, 2 * pair + i);
        Rule::pair(in, out);
        UNROLLED(i, 2) next.at(0, 2 * pair + i) = out[i];
    }
    return next;
}

// Returns the next generation of a row. The rule's circuit first reduces each column of three words to a few signals, and
// lanes exchange the signals of their outermost columns by shuffle. The word at either end of the warp becomes invalid.
template <class Rule>
DEVICE Row stepRow(Row above, Row own, Row below) {
    if constexpr (Rule::STEPS_PAIRS && WORDS % 2 == 0) return stepPairs<Rule>(above, own, below);
    Word signals[WORDS + 2][Rule::SIGNALS] = {};
    UNROLLED(j, WORDS) {
        Word column[3 * PLANES];
        UNROLLED(plane, PLANES) {
            column[plane] = above.at(plane, j);
            column[PLANES + plane] = own.at(plane, j);
            column[2 * PLANES + plane] = below.at(plane, j);
        }
        Rule::line(column, signals[j + 1]);
    }
    UNROLLED(s, Rule::SIGNALS) {
        if (Rule::READ_BEFORE >> s & 1) signals[0][s] = __shfl_up_sync(ALL_LANES, signals[WORDS][s], 1);
        if (Rule::READ_AFTER >> s & 1) signals[WORDS + 1][s] = __shfl_down_sync(ALL_LANES, signals[1][s], 1);
    }
    Row next;
    UNROLLED(j, WORDS) {
        Word state[PLANES];
        Rule::cell(signals[j], signals[j + 1], signals[j + 2], state);
        UNROLLED(plane, PLANES) next.at(plane, j) = state[plane];
    }
    return next;
}
