package dev.lockstep.life.engine.hashlife.gpu;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;

/** The root of the tree, outside which the plane is empty. Every root of a universe has the same centre. */
record GpuRoot(int node, int level, BigInteger centreX, BigInteger centreY) {
    /** Returns the root with the same centre that is made of another node. */
    GpuRoot with(int otherNode, int otherLevel) {
        return new GpuRoot(otherNode, otherLevel, centreX, centreY);
    }

    /** The column of the top-left cell. */
    BigInteger x() {
        return centreX.subtract(ONE.shiftLeft(level - 1));
    }

    /** The row of the top-left cell. */
    BigInteger y() {
        return centreY.subtract(ONE.shiftLeft(level - 1));
    }
}
