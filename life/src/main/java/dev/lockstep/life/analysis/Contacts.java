package dev.lockstep.life.analysis;

import java.util.Arrays;
import java.util.List;

/** Finds the components of a pattern that come near enough to affect each other, if each runs on its own. */
final class Contacts {
    private final List<PlacedOrbit> components;
    private final DisjointSets groups;
    private final int traceLength;
    private final long end;
    private long first = PlacedOrbit.NEVER;

    /** Takes components that have been traced for {@code traceLength} generations, and says whether all their orbits are closed. */
    Contacts(List<PlacedOrbit> components, DisjointSets groups, int traceLength, boolean closed) {
        this.components = components;
        this.groups = groups;
        this.traceLength = traceLength;
        end = closed ? PlacedOrbit.NEVER : traceLength;
    }

    /**
     * Groups the components that come into contact within the trace, and returns the generation of the first contact. If all
     * orbits are closed, that contact may be at any later time.
     */
    long join() {
        // Each of these is the left edge of a component that does not move, above its index.
        long[] still = new long[components.size()];
        int[] moving = new int[components.size()];
        int stillCount = 0;
        int movingCount = 0;
        for (int i = 0; i < components.size(); i++) {
            PlacedOrbit component = components.get(i);
            if (component.orbit().moves()) {
                moving[movingCount++] = i;
            } else {
                still[stillCount++] = (long) component.left() << Integer.SIZE | i;
            }
        }
        Arrays.sort(still, 0, stillCount);
        joinStill(still, stillCount);
        for (int i = 0; i < movingCount; i++) {
            for (int j = 0; j < i; j++) {
                test(moving[i], moving[j]);
            }
            for (int j = 0; j < stillCount; j++) {
                test(moving[i], (int) still[j]);
            }
        }
        return first;
    }

    private void joinStill(long[] still, int count) {
        for (int i = 0; i < count; i++) {
            PlacedOrbit component = components.get((int) still[i]);
            int reach = component.orbit().rule().reach();
            int right = component.right() + reach;
            int top = component.top() - reach;
            int bottom = component.bottom() + reach;
            for (int j = i + 1; j < count && still[j] >> Integer.SIZE <= right; j++) {
                PlacedOrbit other = components.get((int) still[j]);
                if (Math.min(bottom - other.top(), other.bottom() - top) >= 0) {
                    test((int) still[i], (int) still[j]);
                }
            }
        }
    }

    private void test(int one, int other) {
        long contact = components.get(one).firstContact(components.get(other), 0, end);
        if (contact < traceLength) {
            groups.join(one, other);
        }
        first = Math.min(first, contact);
    }
}
