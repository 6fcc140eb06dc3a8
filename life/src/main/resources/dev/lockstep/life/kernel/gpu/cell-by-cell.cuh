// The end of rule.cuh for a rule that has no circuit. It takes the 32 cells of a word one after another, so it is far
// slower than a circuit. GpuRule.java says how engines call it.
//
// CellByCellSource.java puts the rule's numbers before this text: STATES, INPUTS, and the offset of each input in INPUT_X
// and INPUT_Y; and either RANGE_COUNT with WEIGHTS, BIRTH and SURVIVAL, or DECISION_DIAGRAM with LAYER_STARTS and EDGES.

struct EvenRule {
    // Returns the state of the cell at an offset from the one in the given bit. The invalid outer part of a halo may
    // hold any bits, so a state that does not exist is read as 0.
    template <class Words>
    DEVICE static int stateAt(const Words& words, int bit, int dx, int dy) {
        int state = 0;
        UNROLLED(plane, PLANES) state |= (words(dx, dy, plane) >> bit & 1) << plane;
        return state < STATES ? state : 0;
    }

    template <class Words>
    DEVICE static int nextState(const Words& words, int bit) {
#ifdef RANGE_COUNT
        int sum = 0;
#pragma unroll 1
        for (int i = 0; i < INPUTS; i++) sum += stateAt(words, bit, INPUT_X[i], INPUT_Y[i]) == 1 ? WEIGHTS[i] : 0;
        const int state = stateAt(words, bit, 0, 0);
        if (state == 0) return BIRTH[sum];
        return state == 1 && SURVIVAL[sum] ? 1 : (state + 1) % STATES;
#elif defined(DECISION_DIAGRAM)
        int node = 0;
#pragma unroll 1
        for (int i = 0; i < INPUTS; i++) {
            node = EDGES[LAYER_STARTS[i] + node * STATES + stateAt(words, bit, INPUT_X[i], INPUT_Y[i])];
        }
        return node;
#endif
    }

    template <class Words>
    DEVICE static void next(const Words& words, Word* out) {
        UNROLLED(plane, PLANES) out[plane] = 0;
#pragma unroll 1
        for (int bit = 0; bit < 32; bit++) {
            const Word state = nextState(words, bit);
            UNROLLED(plane, PLANES) out[plane] |= (state >> plane & 1) << bit;
        }
    }
};

using OddRule = EvenRule;
