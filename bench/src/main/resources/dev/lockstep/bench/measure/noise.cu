// Fills memory with random-looking bits, because a GPU runs faster on zeros than on real data.
// One thread writes one 32-bit word. The mix is SplitMix64's, of the word's index.

extern "C" __global__ void noise(unsigned* words, long long count, unsigned mask) {
    long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    unsigned long long z = (unsigned long long)(i + 1) * 0x9E3779B97F4A7C15ull;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ull;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBull;
    words[i] = (unsigned)(z ^ (z >> 31)) & mask;
}
