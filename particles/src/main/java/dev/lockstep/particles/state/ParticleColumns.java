package dev.lockstep.particles.state;

import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.SceneException;
import java.util.List;

/**
 * Lists the 64-bit words that make up a particle, which are called its columns: six doubles for the position and
 * velocity, a double for each attribute, and optionally the id.
 *
 * @param ids whether ids are stored. If not, a particle's id is its slot, which is its index in the arrays.
 */
public record ParticleColumns(List<String> attributes, boolean ids) {
    public static final int X = 0;
    public static final int VX = 3;
    public static final int AXES = 3;
    public static final int MOTION = 6;
    public static final int ABSENT = -1;

    /** The number of attributes is limited because a kernel holds a whole particle in registers. */
    private static final int MAX_ATTRIBUTES = 64;

    public ParticleColumns {
        attributes = List.copyOf(attributes);
        if (attributes.size() > MAX_ATTRIBUTES) {
            throw new SceneException(
                    "particles may have at most " + MAX_ATTRIBUTES + " attributes, not " + attributes.size());
        }
    }

    /** Returns how many columns hold doubles. They come first, and the id follows them. */
    public int doubles() {
        return MOTION + attributes.size();
    }

    public int count() {
        return doubles() + (ids ? 1 : 0);
    }

    /** Returns an attribute's column, or {@link #ABSENT}. */
    public int of(String attribute) {
        int index = attributes.indexOf(attribute);
        return index < 0 ? ABSENT : MOTION + index;
    }

    /** Returns the name of a column of doubles. */
    public String name(int column) {
        return column < MOTION ? Attributes.MOTION.get(column) : attributes.get(column - MOTION);
    }
}
