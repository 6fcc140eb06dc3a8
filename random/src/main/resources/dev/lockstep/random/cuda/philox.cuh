// Philox4x32-10, the twin of Philox.java. Any thread may call it: it has no state and no lane contract.
#pragma once

struct PhiloxBlock {
    unsigned word[4];
};

// Written as a product of 64 bits, this costs CUDA 13 a needless addition.
__device__ __forceinline__ unsigned long long wideProduct(unsigned a, unsigned b) {
    unsigned long long product;
    asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
    return product;
}

// The key's low half is its first word.
__device__ __forceinline__ PhiloxBlock philox(unsigned long long key, PhiloxBlock counter) {
    constexpr int ROUNDS = 10;
    constexpr unsigned MULTIPLIER_0 = 0xD2511F53, MULTIPLIER_1 = 0xCD9E8D57;
    constexpr unsigned KEY_STEP_0 = 0x9E3779B9, KEY_STEP_1 = 0xBB67AE85;

    unsigned key0 = unsigned(key), key1 = unsigned(key >> 32);
    PhiloxBlock block = counter;
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        const unsigned long long product0 = wideProduct(block.word[0], MULTIPLIER_0);
        const unsigned long long product1 = wideProduct(block.word[2], MULTIPLIER_1);
        block = {{unsigned(product1 >> 32) ^ block.word[1] ^ key0, unsigned(product1),
                  unsigned(product0 >> 32) ^ block.word[3] ^ key1, unsigned(product0)}};
        key0 += KEY_STEP_0;
        key1 += KEY_STEP_1;
    }
    return block;
}
