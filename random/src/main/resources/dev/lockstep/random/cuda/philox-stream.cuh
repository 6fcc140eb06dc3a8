// Words 4 * block to 4 * block + 3 of a stream.
__device__ __forceinline__ uint4 philoxWords(unsigned long long seed, unsigned long long stream,
                                             unsigned long long block) {
    const detail::PhiloxBlock drawn =
        detail::philox(seed, {{unsigned(block), unsigned(block >> 32), unsigned(stream), unsigned(stream >> 32)}});
    return {drawn.word[0], drawn.word[1], drawn.word[2], drawn.word[3]};
}
