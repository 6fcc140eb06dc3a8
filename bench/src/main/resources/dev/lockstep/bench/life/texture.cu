// Technique 2: the same nine reads through the texture unit, which also wraps the edges and computes the addresses.
//
// Layout: a torus of width x height bytes, read as a texture with coordinates from 0 to 1, written as plain memory.
// Launch: 2D, a thread for each cell. Blocks may hang over the right and bottom edges.

extern "C" __global__ void step(unsigned char* next, cudaTextureObject_t cells, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;

    // Aiming at the middle of a texel leaves half a texel for rounding, so a fast reciprocal is exact enough.
    float across = __fdividef(1.0f, (float)width);
    float down = __fdividef(1.0f, (float)height);
    int alive = 0;
    int neighbours = 0;
#pragma unroll
    for (int dy = -1; dy <= 1; dy++) {
#pragma unroll
        for (int dx = -1; dx <= 1; dx++) {
            int cell = tex2D<unsigned char>(cells, (x + (dx + 0.5f)) * across, (y + (dy + 0.5f)) * down);
            if (dx == 0 && dy == 0) alive = cell;
            else neighbours += cell;
        }
    }
    next[(long long)y * width + x] = neighbours == 3 || (neighbours == 2 && alive);
}
