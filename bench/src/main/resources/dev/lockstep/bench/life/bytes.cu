// Technique 1: Life as one first writes it. Each thread reads nine cells from global memory and writes one.
//
// Layout: a torus of width x height bytes, row by row, each 0 or 1.
// Launch: 2D, a thread for each cell. Blocks may hang over the right and bottom edges.

extern "C" __global__ void step(unsigned char* next, const unsigned char* cells, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;

    int left = x == 0 ? width - 1 : x - 1;
    int right = x == width - 1 ? 0 : x + 1;
    const unsigned char* above = cells + (long long)(y == 0 ? height - 1 : y - 1) * width;
    const unsigned char* row = cells + (long long)y * width;
    const unsigned char* below = cells + (long long)(y == height - 1 ? 0 : y + 1) * width;

    int neighbours = above[left] + above[x] + above[right] + row[left] + row[right]
                   + below[left] + below[x] + below[right];
    next[(long long)y * width + x] = neighbours == 3 || (neighbours == 2 && row[x]);
}
