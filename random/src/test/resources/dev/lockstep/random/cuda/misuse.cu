// Kernels that break the lane contract, and one that only looks as if it might.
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
