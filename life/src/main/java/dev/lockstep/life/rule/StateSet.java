package dev.lockstep.life.rule;

/** Sets of states below 32, as the bits of an int. */
final class StateSet {
    private StateSet() {}

    static int of(int... states) {
        int set = 0;
        for (int state : states) {
            set |= 1 << state;
        }
        return set;
    }

    static boolean contains(int set, int state) {
        return (set >>> state & 1) != 0;
    }
}
