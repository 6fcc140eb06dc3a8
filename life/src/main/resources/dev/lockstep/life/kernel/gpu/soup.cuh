// Generates random soups, which are the same on every engine.
#pragma once
#include "philox.cuh"
#include "warp.cuh"

// InitialState.Random in Java defines the cells.
struct Soup {
    int width, height;
    u64 seed, threshold;

    // Returns the 32 cells of row y from column 32 * group rightwards. Those outside the soup are dead.
    DEVICE Word draw(i64 group, i64 y) const {
        const i64 columns = width - 32 * group;
        if (group < 0 || columns <= 0 || y < 0 || y >= height) return 0;
        Word below = threshold >> 32 ? ~0u : 0, equal = ~0u;
        for (unsigned rest = unsigned(threshold), block = 0; rest != 0 && equal != 0; block++) {
            for (const Word digit : philox(seed, {{unsigned(group), unsigned(y), block, 0}}).word) {
                const Word wanted = int(rest) >> 31;
                below |= equal & wanted & ~digit;
                equal &= ~(wanted ^ digit);
                rest <<= 1;
            }
        }
        return columns < 32 ? below & ((1u << columns) - 1) : below;
    }
};
