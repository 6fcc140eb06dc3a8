// Technique 3: a block reads its tile and a one-cell border into shared memory once, and the rule is data.
//
// Layout: a torus of width x height bytes, row by row, each 0 or 1.
// Launch: 2D, a thread for each cell, in blocks 32 wide and at most 32 high. Threads that hang over an edge still
// help to load, so that the whole block reaches the barrier.

constexpr int TILE = 32;

// Bit n says whether a cell with n live neighbours is born, and bit 9 + n whether it survives. A whole warp reads
// the one word, which constant memory broadcasts; a table indexed by n would be read once for each distinct n.
__constant__ unsigned rule;

// From -1 up. Cells past `size` serve only threads that hang over the edge, so any cell will do for them.
__device__ __forceinline__ int wrap(int i, int size) {
    return i < 0 ? size - 1 : i >= size ? 0 : i;
}

extern "C" __global__ void step(unsigned char* next, const unsigned char* cells, int width, int height) {
    __shared__ unsigned char tile[TILE + 2][TILE + 2];
    int column = threadIdx.x;
    int line = threadIdx.y;
    int lines = blockDim.y;
    int x = blockIdx.x * TILE + column;
    int top = blockIdx.y * lines;

    for (int j = line; j < lines + 2; j += lines) {
        const unsigned char* row = cells + (long long)wrap(top + j - 1, height) * width;
        tile[j][column] = row[wrap(x - 1, width)];
        if (column < 2) tile[j][TILE + column] = row[wrap(x + TILE - 1, width)];
    }
    __syncthreads();

    int y = top + line;
    if (x >= width || y >= height) return;
    const unsigned char* above = &tile[line][column];
    const unsigned char* row = &tile[line + 1][column];
    const unsigned char* below = &tile[line + 2][column];
    int neighbours = above[0] + above[1] + above[2] + row[0] + row[2] + below[0] + below[1] + below[2];
    next[(long long)y * width + x] = (rule >> (9 * row[1] + neighbours)) & 1;
}
