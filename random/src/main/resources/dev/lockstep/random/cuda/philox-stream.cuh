// Words 4 * block to 4 * block + 3 of a stream.
__device__ __forceinline__ uint4 philoxWords(unsigned long long seed, unsigned long long stream,
                                             unsigned long long block) {
    const detail::PhiloxBlock drawn =
        detail::philox(seed, {{unsigned(block), unsigned(block >> 32), unsigned(stream), unsigned(stream >> 32)}});
    return {drawn.word[0], drawn.word[1], drawn.word[2], drawn.word[3]};
}

// The generator philox, for one thread:  PhiloxGenerator random(seed, stream);
// Its words are those of cuRAND's Philox4_32_10 after curand_init(seed, stream, offset).
class PhiloxGenerator : public detail::ThreadDraws<PhiloxGenerator> {
public:
    PhiloxGenerator() = default;

    __device__ __forceinline__ PhiloxGenerator(unsigned long long givenSeed, unsigned long long givenStream,
                                               unsigned long long offset = 0)
        : seed(givenSeed), stream(givenStream), block(0), words(), used(0) {
        skip(offset);
    }

    __device__ __forceinline__ unsigned word() {
        if (used == 0) words = philoxWords(seed, stream, block);
        const unsigned next = used == 0 ? words.x : used == 1 ? words.y : used == 2 ? words.z : words.w;
        used = (used + 1) % 4;
        block += used == 0;
        return next;
    }

    // As so many calls of word().
    __device__ __forceinline__ void skip(unsigned long long count) {
        skipBlocks(count / 4, unsigned(count % 4));
    }

    // Skips 4 * blocks + count words.
    __device__ __forceinline__ void skipBlocks(unsigned long long blocks, unsigned count) {
        block += blocks + (used + count) / 4;
        used = (used + count) % 4;
        if (used != 0) words = philoxWords(seed, stream, block);
    }

private:
    unsigned long long seed, stream, block;
    uint4 words;  // those of the block, once one of them has been used
    unsigned used;
};
