// cuRAND's double normals and Poisson counts, from Philox.
#include "curand-philox.cuh"

extern "C" __global__ void normals(unsigned* out, int count, Seed seed) {
    auto state = startedPhilox(seed);
    consumeFours<DoubleFold>(out, count, [&](DoubleFold& folded) { addFour(folded, curand_normal4_double(&state)); });
}

extern "C" __global__ void poissonSingly(unsigned* out, int count, Seed seed, double mean) {
    auto state = startedPhilox(seed);
    consume<SumFold>(out, count, [&] { return curand_poisson(&state, mean); });
}

extern "C" __global__ void poissonFours(unsigned* out, int count, Seed seed, double mean) {
    auto state = startedPhilox(seed);
    consumeFours<SumFold>(out, count, [&](SumFold& folded) { addFour(folded, curand_poisson4(&state, mean)); });
}
