package dev.lockstep.pricing.model;

import dev.lockstep.pricing.program.Draw;
import dev.lockstep.pricing.program.Real;
import java.util.List;

/** The state of one path. It does not depend on the spots, so paths from several spots can share it. */
public interface Motion {
    /**
     * One step of the first asset's logarithm.
     *
     * @param variance of the whole move
     * @param leverage by how much that variance tends to rise with the logarithm
     * @param deviation of the part that is normal, given all else
     * @param shock the draw of that part
     */
    record Move(Real from, Real to, Real variance, Real leverage, Real deviation, Real shock) {}

    Move step(List<Draw> draws);

    /** The logarithm of an asset's price over its spot. It is always fit for {@link Real#exp}. */
    Real logGrowth(int asset);

    /** What else the future depends on. */
    List<Real> factors();
}
