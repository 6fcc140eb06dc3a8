// Finds the cells of a board that lie at a position past its edges. UnfoldedGrid.java explains the idea.
#pragma once
#include "warp.cuh"

// A symmetry and a translation, as UnfoldedGrid.Crossing in Java.
struct Crossing {
    i64 xx, xy, dx, yx, yy, dy;
};

// The `length` cells of a board from (x, y) on, stepX apart.
struct Run {
    int x, y, stepX, length;
};

// Finds where on the board the cells from (x, y) rightwards come from. The crossings are those of the top, bottom, left
// and right.
DEVICE Run traceBack(const Crossing* crossings, int width, int height, i64 x, i64 y) {
    int stepX = 1, stepY = 0;
    while (x < 0 || x >= width || y < 0 || y >= height) {
        const Crossing c = crossings[y < 0 ? 0 : y >= height ? 1 : x < 0 ? 2 : 3];
        const i64 crossedX = c.xx * x + c.xy * y + c.dx;
        y = c.yx * x + c.yy * y + c.dy;
        x = crossedX;
        const int turnedX = int(c.xx) * stepX + int(c.xy) * stepY;
        stepY = int(c.yx) * stepX + int(c.yy) * stepY;
        stepX = turnedX;
    }
    // Only a sphere turns a row into a column, and then the cells are fetched one by one.
    return {int(x), int(y), stepX, stepX > 0 ? width - int(x) : stepX < 0 ? int(x) + 1 : 1};
}
