package dev.lockstep.life.engine.hashlife.cpu;

import java.math.BigInteger;

/**
 * The root of the tree, outside which the plane is empty, and the position of its top-left cell. Methods that add nodes
 * may throw {@link StepAborted}.
 */
record RootNode(int node, int level, BigInteger x, BigInteger y) {
    /** Returns the same cells in the middle of a square twice as wide. */
    RootNode widened(BranchTable branches, LookupBatch batch) {
        int nw = branches.intern(0, 0, 0, branches.get(node, 0), batch);
        int ne = branches.intern(0, 0, branches.get(node, 1), 0, batch);
        int sw = branches.intern(0, branches.get(node, 2), 0, 0, batch);
        int se = branches.intern(branches.get(node, 3), 0, 0, 0, batch);
        BigInteger margin = BigInteger.ONE.shiftLeft(level - 1);
        return new RootNode(branches.intern(nw, ne, sw, se, batch), level + 1, x.subtract(margin), y.subtract(margin));
    }

    /** Returns the same cells in the smallest root that has the same centre. */
    RootNode narrowed(BranchTable branches, LookupBatch batch) {
        RootNode root = this;
        while (root.level > LeafTable.LEVEL + 1 && root.hasEmptyRing(branches)) {
            int[] inner = new int[4];
            for (int i = 0; i < 4; i++) {
                inner[i] = branches.get(branches.get(root.node, i), 3 - i);
            }
            root = root.middle(branches.intern(inner[0], inner[1], inner[2], inner[3], batch));
        }
        return root;
    }

    /** Returns a root for another node, which takes the position of this one's middle. */
    RootNode middle(int inner) {
        BigInteger margin = BigInteger.ONE.shiftLeft(level - 2);
        return new RootNode(inner, level - 1, x.add(margin), y.add(margin));
    }

    RootNode renumbered(GarbageCollector collector) {
        return new RootNode(collector.renumbered(node), level, x, y);
    }

    private boolean hasEmptyRing(BranchTable branches) {
        for (int i = 0; i < 16; i++) {
            if (i / 4 + i % 4 != 3 && branches.get(branches.get(node, i / 4), i % 4) != 0) {
                return false;
            }
        }
        return true;
    }
}
