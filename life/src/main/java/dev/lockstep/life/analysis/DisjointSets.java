package dev.lockstep.life.analysis;

import java.util.Arrays;

/** Numbered members in sets that can be joined. */
final class DisjointSets {
    /** A member's parent is never a later member. */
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

    /** Each member's set. Sets are numbered from 0, in the order of their first members. */
    int[] labels() {
        int[] labels = new int[parents.length];
        int next = 0;
        for (int member = 0; member < labels.length; member++) {
            labels[member] = parents[member] == member ? next++ : labels[parents[member]];
        }
        return labels;
    }
}
