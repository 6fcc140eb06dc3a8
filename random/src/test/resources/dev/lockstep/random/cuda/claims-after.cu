#include "lockstep_random.cuh"

__global__ void losses(double* out, int years, unsigned long long seed) {
    const int year = blockIdx.x * blockDim.x + threadIdx.x;
    if (year >= years) return;
    lockstep::ThreadGenerator random(seed, year);
    double total = 0;
    for (long long claims = random.poisson(12.5); claims > 0; claims--) {
        if (random.uniform() < 0.8f) total += random.logNormal(0.0, 0.75);
    }
    out[year] = total;
}
