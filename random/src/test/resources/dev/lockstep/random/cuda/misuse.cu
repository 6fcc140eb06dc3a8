// Kernels that break the lane contract or pass a bad parameter, and one that only looks as if it might.
#define LOCKSTEP_CHECKED
#include "lockstep_random.cuh"

extern "C" __global__ void afterABranch(unsigned* out) {
    lockstep::Generator random(1, threadIdx.x / 32);
    out[threadIdx.x] = 0;
    for (int round = 0; round < 100; round++) {
        for (unsigned left = random.word() % 8; left > 0; left--) atomicAdd(&out[left], 1);
    }
}

extern "C" __global__ void insideABranch(unsigned* out) {
    lockstep::Generator random(1, threadIdx.x / 32);
    if (threadIdx.x % 2 == 0) out[threadIdx.x] = random.word();
}

extern "C" __global__ void afterAnEarlyReturn(unsigned* out) {
    __shared__ lockstep::Mailbox mailboxes[2];
    lockstep::SharedGenerator random(1, threadIdx.x / 32, mailboxes[threadIdx.x / 32]);
    if (threadIdx.x >= 63) return;
    out[threadIdx.x] = random.word();
}

extern "C" __global__ void rejectionLoop(float* out) {
    lockstep::Generator random(1, threadIdx.x / 32);
    float value;
    do {
        value = random.uniform();
    } while (value > 0.5f);
    out[threadIdx.x] = value;
}

extern "C" __global__ void aStreamForEachThread(unsigned* out) {
    out[threadIdx.x] = lockstep::Generator(1, threadIdx.x).word();
}

// Thread 40 passes the bad parameter, so a launch of 32 threads shows that the others are good.
__device__ double badInOne(double good, double bad) { return threadIdx.x == 40 ? bad : good; }

__device__ lockstep::ThreadGenerator own() { return lockstep::ThreadGenerator(1, threadIdx.x); }

extern "C" __global__ void zeroShape(double* out) { out[threadIdx.x] = own().gamma(badInOne(1, 0)); }

extern "C" __global__ void meanThatIsNoNumber(long long* out) { out[threadIdx.x] = own().poisson(badInOne(1, nan(""))); }

extern "C" __global__ void probabilityAboveOne(long long* out) { out[threadIdx.x] = own().binomial(5, badInOne(1, 1.5)); }

extern "C" __global__ void negativeTrials(long long* out) { out[threadIdx.x] = own().binomial(badInOne(0, -1), 0.5); }

extern "C" __global__ void negativeSigma(double* out) { out[threadIdx.x] = own().logNormal(0, badInOne(0, -1)); }

extern "C" __global__ void zeroBound(long long* out) { out[threadIdx.x] = own().integer(badInOne(1, 0)); }

extern "C" __global__ void weightsInsteadOfSums(int* out) {
    const double sums[] = {2, badInOne(3, 1)};
    lockstep::ThreadGenerator random = own();
    for (int round = 0; round < 50; round++) out[threadIdx.x] = random.choice(sums, 2);
}
