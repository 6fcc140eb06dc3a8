// One generation of a board, under a rule that reads its neighbours from memory. GatherKernel.java launches it, and
// layout.cuh has the layout.
//
// Launch: a thread for each word of the board, in one or more launches that each start at firstBlock. Threads do not
// cooperate. The margin has been filled as far as the rule's range, so no thread looks at an edge.
//
// Java defines MARGIN and PLANES, and writes rule.cuh.
#include "layout.cuh"
#include "rule.cuh"

// Lets a rule read the words around one word of the board.
struct WordsAround {
    const Word* board;
    Layout layout;
    int x, row;

    DEVICE Word operator()(int dx, int dy, int plane) const { return board[layout.index(i64(x) + dx, row + dy, plane)]; }
};

extern "C" __global__ void step(const Word* __restrict__ from, Word* __restrict__ to, int width, int height,
                                int slabRows,
                                i64 firstBlock) {
    const Layout layout = {width, height, slabRows, PLANES};
    const i64 thread = (firstBlock + blockIdx.x) * blockDim.x + threadIdx.x;
    const int x = int(thread % width), row = int(thread / width);
    if (row >= slabRows) return;
    Word next[PLANES];
    EvenRule::next(WordsAround{from, layout, x, row}, next);
    UNROLLED(plane, PLANES) to[layout.index(x, row, plane)] = next[plane];
}
