// Stands for a job's arithmetic: it reads and rewrites every word, at a cost that `rounds` sets.
// A one-dimensional launch with a thread for each 32-bit word. Threads past the end do nothing.

extern "C" __global__ void scramble(unsigned* words, int count, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    unsigned x = words[i];
    for (int round = 0; round < rounds; round++) x = (x ^ (x >> 15)) * 0x9E3779B1u;
    words[i] = x;
}
