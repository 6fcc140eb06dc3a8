package dev.lockstep.particles;

import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Columns;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One particle's values, copied out of the arrays.
 *
 * @param id its number for life, from 0 and below 2^48
 * @param attributes what else it has, by name: any of the four standard attributes, and the user's own
 */
public record Particle(long id, Vec3 position, Vec3 velocity, Map<String, Float> attributes) {
    public static final String AGE = "age";
    public static final String LIFETIME = "lifetime";
    public static final String MASS = "mass";
    public static final String TEMPERATURE = "temperature";

    public Particle {
        Require.that(id >= 0 && id < Columns.MAX_IDS, "id", "from 0 and below 2^48", id);
        attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
        attributes.forEach(Attributes::check);
    }

    public Particle(long id, Vec3 position, Vec3 velocity) {
        this(id, position, velocity, Map.of());
    }

    /** A copy with an attribute set. */
    public Particle withAttribute(String attribute, double value) {
        var more = new LinkedHashMap<>(attributes);
        more.put(attribute, (float) value);
        return new Particle(id, position, velocity, more);
    }

    /** Seconds since birth, or 0 where that is not kept. */
    public float age() {
        return standard(AGE);
    }

    /** The age at which it dies, or infinity. */
    public float lifetime() {
        return standard(LIFETIME);
    }

    /** Its mass, or 1 where that is not kept. */
    public float mass() {
        return standard(MASS);
    }

    /** Its temperature, or 0 where that is not kept. */
    public float temperature() {
        return standard(TEMPERATURE);
    }

    private float standard(String name) {
        return attributes.getOrDefault(name, Attributes.fallback(name));
    }
}
