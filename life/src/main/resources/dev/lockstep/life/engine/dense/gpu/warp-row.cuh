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

// Returns the next generation of a row. The rule's circuit first reduces each column of three words to a few signals, and
// lanes exchange the signals of their outermost columns by shuffle. The word at either end of the warp becomes invalid.
template <class Rule>
DEVICE Row stepRow(Row above, Row own, Row below) {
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
