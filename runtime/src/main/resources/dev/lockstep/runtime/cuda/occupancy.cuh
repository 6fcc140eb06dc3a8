// Computes how many blocks a multiprocessor can hold, for use in __launch_bounds__. The compiler ignores a bound that
// the GPU cannot meet, and then does not limit the kernel's registers at all. The figures come from the table of
// compute capabilities in the CUDA Programming Guide.
#pragma once

constexpr int MAX_RESIDENT_BLOCKS =
    __CUDA_ARCH__ == 750 || __CUDA_ARCH__ == 860 || __CUDA_ARCH__ == 870 || __CUDA_ARCH__ == 880 ? 16
    : __CUDA_ARCH__ == 890 || __CUDA_ARCH__ == 1010 || __CUDA_ARCH__ >= 1100                     ? 24
                                                                                                 : 32;

constexpr int MAX_RESIDENT_THREADS =
    __CUDA_ARCH__ == 750                                                                            ? 1024
    : (__CUDA_ARCH__ >= 860 && __CUDA_ARCH__ < 900) || __CUDA_ARCH__ == 1010 || __CUDA_ARCH__ >= 1100 ? 1536
                                                                                                    : 2048;

// Returns `wanted`, or fewer if a multiprocessor cannot hold that many blocks of `threads` threads.
__device__ constexpr int residentBlocks(int threads, int wanted) {
    const int byThreads = MAX_RESIDENT_THREADS / threads;
    const int limit = byThreads < MAX_RESIDENT_BLOCKS ? byThreads : MAX_RESIDENT_BLOCKS;
    return wanted < limit ? wanted : limit;
}
