// Philox4x32-10, the twin of Philox.java. Any thread may call it: it has no state and no lane contract.
#pragma once

struct PhiloxBlock {
    unsigned word[4];
};

// The key's low half is its first word.
__device__ __forceinline__ PhiloxBlock philox(unsigned long long key, PhiloxBlock counter) {
    constexpr int ROUNDS = 10;
    constexpr unsigned long long MULTIPLIER_0 = 0xD2511F53, MULTIPLIER_1 = 0xCD9E8D57;
    constexpr unsigned KEY_STEP_0 = 0x9E3779B9, KEY_STEP_1 = 0xBB67AE85;

    unsigned key0 = unsigned(key), key1 = unsigned(key >> 32);
    PhiloxBlock block = counter;
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        const unsigned long long product0 = MULTIPLIER_0 * block.word[0], product1 = MULTIPLIER_1 * block.word[2];
        block = {{unsigned(product1 >> 32) ^ block.word[1] ^ key0, unsigned(product1),
                  unsigned(product0 >> 32) ^ block.word[3] ^ key1, unsigned(product0)}};
        key0 += KEY_STEP_0;
        key1 += KEY_STEP_1;
    }
    return block;
}
