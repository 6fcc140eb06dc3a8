// Hashes the seeds of a batch with SHA-256, as FIPS 180-4 specifies it. A seed is a root and then a number in decimal.
//
// Launch: a thread for each soup.
#pragma once
#include "warp.cuh"

constexpr int HASH_WORDS = 8, MESSAGE_WORDS = 16;

// The first 32 bits of the fractions of the cube roots of the first 64 primes.
__constant__ Word ROUND_CONSTANTS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

DEVICE Word rotateRight(Word word, int distance) { return __funnelshift_r(word, word, distance); }

// Mixes one block of the message into the hash, and overwrites the block.
DEVICE void compress(Word* hash, Word* block) {
    Word v[HASH_WORDS];
    UNROLLED(i, HASH_WORDS) v[i] = hash[i];
    UNROLLED(round, 64) {
        Word& word = block[round % MESSAGE_WORDS];
        if (round >= MESSAGE_WORDS) {
            const Word early = block[(round - 15) % MESSAGE_WORDS], late = block[(round - 2) % MESSAGE_WORDS];
            word += (rotateRight(early, 7) ^ rotateRight(early, 18) ^ early >> 3) + block[(round - 7) % MESSAGE_WORDS] +
                    (rotateRight(late, 17) ^ rotateRight(late, 19) ^ late >> 10);
        }
        const Word first = v[7] + (rotateRight(v[4], 6) ^ rotateRight(v[4], 11) ^ rotateRight(v[4], 25)) + lop3<0xCA>(v[4], v[5], v[6]) +
                           ROUND_CONSTANTS[round] + word;
        const Word second = (rotateRight(v[0], 2) ^ rotateRight(v[0], 13) ^ rotateRight(v[0], 22)) + lop3<0xE8>(v[0], v[1], v[2]);
        UNROLLED(i, HASH_WORDS - 1) v[HASH_WORDS - 1 - i] = v[HASH_WORDS - 2 - i];
        v[4] += first;
        v[0] = first + second;
    }
    UNROLLED(i, HASH_WORDS) hash[i] += v[i];
}

extern "C" __global__ void hashSeeds(const unsigned char* __restrict__ root, int rootLength, u64 first, int count, Word* hashes) {
    const int soup = blockIdx.x * blockDim.x + threadIdx.x;
    if (soup >= count) return;
    unsigned char digits[20];
    int length = rootLength;
    for (u64 rest = first + soup; rest != 0 || length == rootLength; rest /= 10) digits[length++ - rootLength] = '0' + rest % 10;

    // These are the first 32 bits of the fractions of the square roots of the first 8 primes.
    Word hash[HASH_WORDS] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

    // The seed is followed by a set bit, and the last 8 bytes of the last block hold its length in bits.
    for (int start = 0; start < length + 9; start += 4 * MESSAGE_WORDS) {
        Word block[MESSAGE_WORDS] = {};
        UNROLLED(i, 4 * MESSAGE_WORDS) {
            const int at = start + i;
            const Word byte = at < rootLength ? root[at] : at < length ? digits[length - 1 - at] : at == length ? 0x80 : 0;
            block[i / 4] = block[i / 4] << 8 | byte;
        }
        if (start + 4 * MESSAGE_WORDS >= length + 9) block[MESSAGE_WORDS - 1] = 8 * length;
        compress(hash, block);
    }
    UNROLLED(i, HASH_WORDS) hashes[soup * HASH_WORDS + i] = hash[i];
}
