// Technique 4: 32 cells in a word, counted all at once by adders made of bitwise gates. Each launch is still one
// generation, so the whole board crosses the memory bus twice for each. The engines get past that limit.
//
// Layout: a torus of height rows of width / 32 words, under 2^31 in all. Bit b of word j is cell 32 j + b.
// Launch: 2D. A thread steps one word in each of ROWS consecutive rows, so that a row's sum is used three times.
// Blocks may hang over the right and bottom edges.

// A two-bit number for each of 32 cells.
struct Sum {
    unsigned ones, twos;
};

__device__ __forceinline__ Sum add(unsigned a, unsigned b, unsigned c) {
    return {a ^ b ^ c, (a & b) | (c & (a | b))};
}

// With the cell itself counted, Life keeps a sum of 3, and a sum of 4 if the cell lives.
__device__ __forceinline__ unsigned life(unsigned alive, Sum above, Sum row, Sum below) {
    Sum low = add(above.ones, row.ones, below.ones);
    Sum high = add(above.twos, row.twos, below.twos);
    unsigned onePair = (low.twos ^ high.ones) & ~high.twos;
    unsigned twoPairs = ~(low.twos ^ high.ones) & (low.twos ^ high.twos);
    return (low.ones & onePair) | (~low.ones & twoPairs & alive);
}

extern "C" __global__ void step(unsigned* __restrict__ next, const unsigned* __restrict__ cells, int width, int height) {
    int words = width / 32;
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int top = (blockIdx.y * blockDim.y + threadIdx.y) * ROWS;
    if (x >= words || top >= height) return;
    int left = x == 0 ? words - 1 : x - 1;
    int right = x == words - 1 ? 0 : x + 1;

    unsigned alive[ROWS + 2];
    Sum sums[ROWS + 2];
#pragma unroll
    for (int j = 0; j < ROWS + 2; j++) {
        int y = top + j - 1;
        int row = (y < 0 ? height - 1 : y >= height ? 0 : y) * words;
        alive[j] = cells[row + x];
        unsigned west = __funnelshift_l(cells[row + left], alive[j], 1);
        unsigned east = __funnelshift_r(alive[j], cells[row + right], 1);
        sums[j] = add(west, alive[j], east);
    }
#pragma unroll
    for (int j = 0; j < ROWS; j++) {
        if (top + j < height) {
            next[(top + j) * words + x] = life(alive[j + 1], sums[j], sums[j + 1], sums[j + 2]);
        }
    }
}
