// Counts the words in which Lockstep's Philox and Sobol differ from cuRAND's, and the words that it compared.
#include <cstdio>
#include <curand.h>
#include <curand_kernel.h>

#include "lockstep_sobol.cuh"

constexpr int DIMENSIONS = lockstep::SOBOL_DIMENSIONS;

__managed__ unsigned differences, compared;
__managed__ curandDirectionVectors32_t directions[DIMENSIONS];

template <class State, class Ours>
__device__ void compare(State& state, Ours ours) {
    for (int i = 0; i < 50; i++) {
        atomicAdd(&differences, curand(&state) != ours.word());
        atomicAdd(&compared, 1);
        if (i % 7 == 0) {
            skipahead(1000003u * i, &state);
            ours.skip(1000003u * i);
        }
    }
}

__global__ void both() {
    const unsigned n = blockIdx.x;
    curandStatePhilox4_32_10_t philox;
    curand_init(0x123456789ABCDEFull, n * 0x100000001ull, n * 0x1000000007ull, &philox);
    compare(philox, lockstep::PhiloxGenerator(0x123456789ABCDEFull, n * 0x100000001ull, n * 0x1000000007ull));
    curandStateSobol32_t sobol;
    curand_init(directions[n], n * 200003u, &sobol);
    compare(sobol, lockstep::Sobol(lockstep::sobolDirections(n), n * 200003u));
}

int main() {
    curandDirectionVectors32_t* theirs;
    if (curandGetDirectionVectors32(&theirs, CURAND_DIRECTION_VECTORS_32_JOEKUO6) != CURAND_STATUS_SUCCESS) return 1;
    memcpy(directions, theirs, sizeof directions);
    both<<<DIMENSIONS, 1>>>();
    if (cudaDeviceSynchronize() != cudaSuccess) return 2;
    printf("%u of %u\n", differences, compared);
}
