#include <curand_kernel.h>

__global__ void losses(double* out, int years, unsigned long long seed) {
    const int year = blockIdx.x * blockDim.x + threadIdx.x;
    if (year >= years) return;
    curandStatePhilox4_32_10_t state;
    curand_init(seed, year, 0, &state);
    double total = 0;
    for (long long claims = curand_poisson(&state, 12.5); claims > 0; claims--) {
        if (curand_uniform(&state) < 0.8f) total += curand_log_normal_double(&state, 0.0, 0.75);
    }
    out[year] = total;
}
