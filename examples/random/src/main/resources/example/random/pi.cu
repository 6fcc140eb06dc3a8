// Throws darts at the unit square. Warp w draws from stream w, and each thread stores how many of its own hit the circle.
#include "lockstep_random.cuh"

extern "C" __global__ void throwDarts(int* hits, unsigned long long seed, int darts) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    lockstep::Generator random(seed, thread / 32);
    int inside = 0;
    for (int dart = 0; dart < darts; dart++) {
        const float x = random.uniform();
        const float y = random.uniform();
        if (x * x + y * y < 1) inside++;
    }
    hits[thread] = inside;
}
