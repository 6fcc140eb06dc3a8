// The middle of rule.cuh for a decision diagram that is too large for a circuit. LookupTable.java describes the table, and
// GpuRule.java says how engines call the rule.
//
// A thread takes the 32 cells of a word through the stages side by side, so their loads overlap. A stage's key has at most
// eight bits. Each bit is one plane of one input, so transposing eight words gives the keys of all 32 cells as bytes.
//
// LookupSource.java puts LookupEntry and LOOKUP_ENTRIES before this text, and lists the stages after it.

#define RULE_HAS_TABLE

// The host fills this before the first launch.
extern "C" {
__device__ LookupEntry LOOKUP_TABLE[LOOKUP_ENTRIES];
}

namespace lookup {

constexpr int KEY_BITS = 8;
constexpr int CELLS = 32;

// Transposes four 8 x 8 matrices of bits: bit i of a byte of word j is swapped with bit j of the same byte of word i.
DEVICE void transposeBytes(Word* words) {
    UNROLLED(round, 3) {
        const int step = 4 >> round;
        const Word low = round == 0 ? 0x0F0F0F0F : round == 1 ? 0x33333333 : 0x55555555;
        UNROLLED(i, KEY_BITS) {
            if (i & step) continue;
            const Word first = words[i], second = words[i + step];
            words[i] = (first & low) | (second << step & ~low);
            words[i + step] = (first >> step & low) | (second & ~low);
        }
    }
}

template <int DX, int DY>
struct Input {
    // Adds this cell's planes to a key, below the `bit` at which those of the earlier inputs end.
    template <class Words>
    DEVICE static void read(const Words& words, Word* key, int& bit) {
        bit -= PLANES;
        UNROLLED(plane, PLANES) key[bit + plane] = words(DX, DY, plane);
    }
};

template <class... Inputs>
struct Stage {
    template <class Words>
    DEVICE static void follow(const Words& words, const LookupEntry* table, unsigned* values) {
        Word keys[KEY_BITS] = {};
        int bit = PLANES * sizeof...(Inputs);
        (Inputs::read(words, keys, bit), ...);
        transposeBytes(keys);
        UNROLLED(cell, CELLS) values[cell] = table[values[cell] + __byte_perm(keys[cell % 8], 0, 0x4440 + cell / 8)];
    }
};

// The rule of one phase, whose part of the table begins at START.
template <int START, class... Stages>
struct Rule {
    // A kernel may pass its own copy of the table.
    template <class Words>
    DEVICE static void next(const Words& words, Word* out, const LookupEntry* table = LOOKUP_TABLE) {
        unsigned values[CELLS] = {};
        (Stages::follow(words, table + START, values), ...);
        Word states[KEY_BITS];
        UNROLLED(i, 8) states[i] = values[i] + (values[i + 8] << 8) + (values[i + 16] << 16) + (values[i + 24] << 24);
        transposeBytes(states);
        UNROLLED(plane, PLANES) out[plane] = states[plane];
    }
};

}  // namespace lookup

