// Copies a board from the layout of layout.cuh to that of register-tiles.cu, and back. RegisterTileKernels.java launches
// these kernels, with a thread for each word that is written: blockIdx.y is its row, and the rest its column.
//
// Java defines MARGIN and ALIGNMENT.
#include "layout.cuh"

extern "C" __global__ void to_tiles(const Word* __restrict__ board, Word* __restrict__ tiles, int width, int height,
                                    int slabRows, int planes, int tileSlabRows, int haloSlabs, int pitch, int halo) {
    const Layout layout = {width, height, slabRows, planes};
    const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    const int x = (column - halo + width) % width;
    const int ownSlabs = SLABS - 2 * haloSlabs;
    const int top = row / tileSlabRows * ownSlabs * tileSlabRows + row % tileSlabRows;
    for (int plane = 0; plane < planes && column < pitch; plane++) {
        Word word = 0;
#pragma unroll 4
        for (int slab = 0; slab < ownSlabs; slab++) {
            const unsigned y = top + slab * tileSlabRows;
            if (y < height) word |= (board[layout.index(x, y % slabRows, plane)] >> y / slabRows & 1) << slab;
        }
        tiles[(row * planes + plane) * pitch + column] = word << haloSlabs;
    }
}

extern "C" __global__ void from_tiles(const Word* __restrict__ tiles, Word* __restrict__ board, int width, int height,
                                      int slabRows, int planes, int tileSlabRows, int haloSlabs, int pitch, int halo) {
    const Layout layout = {width, height, slabRows, planes};
    const int x = blockIdx.x * blockDim.x + threadIdx.x, r = blockIdx.y;
    const unsigned ownRows = (SLABS - 2 * haloSlabs) * tileSlabRows;
    for (int plane = 0; plane < planes && x < width; plane++) {
        Word word = 0;
#pragma unroll 4
        for (int slab = 0; slab < SLABS; slab++) {
            const unsigned y = slab * slabRows + r, inTile = y % ownRows;
            const int row = y / ownRows * tileSlabRows + inTile % tileSlabRows, bit = haloSlabs + inTile / tileSlabRows;
            if (y < height) word |= (tiles[(row * planes + plane) * pitch + halo + x] >> bit & 1) << slab;
        }
        board[layout.index(x, r, plane)] = word;
    }
}
