package dev.lockstep.life.analysis;

import java.util.Arrays;

/** A union-find structure over the numbers from 0 to n - 1. */
final class DisjointSets {
    /** A member's parent never has a higher number than the member, which lets {@link #labels} work in one pass. */
    private final int[] parents;

    private int sets;

    DisjointSets(int members) {
        parents = new int[members];
        Arrays.setAll(parents, member -> member);
        sets = members;
    }

    void join(int a, int b) {
        int rootOfA = root(a);
        int rootOfB = root(b);
        if (rootOfA != rootOfB) {
            parents[Math.max(rootOfA, rootOfB)] = Math.min(rootOfA, rootOfB);
            sets--;
        }
    }

    private int root(int member) {
        int at = member;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    int sets() {
        return sets;
    }

    /** The number of each member's set. Sets are numbered from 0, in the order of their first members. */
    int[] labels() {
        int[] labels = new int[parents.length];
        int next = 0;
        for (int member = 0; member < labels.length; member++) {
            labels[member] = parents[member] == member ? next++ : labels[parents[member]];
        }
        return labels;
    }
}
