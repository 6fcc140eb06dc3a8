// The middle of rule.cuh for a rule that counts over a short range. GpuRule.java says how engines call it.
//
// RangeWindowSource.java writes WEIGHT_PLANES, SUM_PLANES, weightOf, nextInEvenPhase and nextInOddPhase before this text,
// and sumAround after it.

struct Weight {
    Word planes[WEIGHT_PLANES];
};

template <class Words>
DEVICE Weight weightAt(const Words& words, int dx, int dy) {
    Word state[PLANES];
    UNROLLED(plane, PLANES) state[plane] = words(dx, dy, plane);
    Weight weight;
    weightOf(state, weight.planes);
    return weight;
}

template <class Words>
DEVICE void sumAround(const Words& words, Word* sum);

template <bool EVEN>
struct CountingRule {
    template <class Words>
    DEVICE static void next(const Words& words, Word* out) {
        Word state[PLANES], sum[SUM_PLANES];
        UNROLLED(plane, PLANES) state[plane] = words(0, 0, plane);
        sumAround(words, sum);
        if (EVEN) {
            nextInEvenPhase(state, sum, out);
        } else {
            nextInOddPhase(state, sum, out);
        }
    }
};

using EvenRule = CountingRule<true>;
using OddRule = CountingRule<false>;
