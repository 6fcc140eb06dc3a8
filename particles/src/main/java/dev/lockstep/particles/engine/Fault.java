package dev.lockstep.particles.engine;

import dev.lockstep.particles.state.Columns;
import java.util.Optional;

/**
 * Why a leg failed. Of several faults the one with the least key counts, so all engines report the same.
 *
 * @param step counted from the leg's first
 * @param crowded whether the particle had too many contacts. If not, one of its numbers is not finite.
 */
public record Fault(int step, boolean crowded, long id) {
    /** The key of no fault, which is above all others. */
    public static final long NONE = Long.MAX_VALUE;

    private static final int ID_BITS = 48;

    /** The twin of {@code faultKey} in particle.cuh. */
    public long key() {
        return (2L * step + (crowded ? 0 : 1)) << ID_BITS | id;
    }

    public static Optional<Fault> of(long key) {
        int rank = (int) (key >>> ID_BITS);
        return key == NONE
                ? Optional.empty()
                : Optional.of(new Fault(rank / 2, rank % 2 == 0, key & (Columns.MAX_IDS - 1)));
    }
}
