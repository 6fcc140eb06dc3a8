// Issues LOP3 instructions and almost nothing else. Their rate is the ceiling for any bit-sliced kernel.
//
// A thread holds WORDS words in registers, and runs GATES gates on them in each round. A gate's inputs are at least
// three gates old, so the pipe stays full. The gate is not linear, so the compiler cannot fold gates together.
// A one-dimensional launch; word j of thread i is at words[j * threads + i], and is updated in place.

extern "C" __global__ void lop3(unsigned* words, int rounds) {
    int threads = gridDim.x * blockDim.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned x[WORDS];
#pragma unroll
    for (int j = 0; j < WORDS; j++) x[j] = words[j * threads + i];
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int gate = 0; gate < GATES; gate++) {
            // a ^= b | c, which is invertible, so the words never decay to a constant.
            asm volatile("lop3.b32 %0, %0, %1, %2, 0x1E;"
                         : "+r"(x[gate % WORDS])
                         : "r"(x[(gate + 1) % WORDS]), "r"(x[(gate + 4) % WORDS]));
        }
    }
#pragma unroll
    for (int j = 0; j < WORDS; j++) words[j * threads + i] = x[j];
}
