package dev.lockstep.particles;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;

/**
 * A copy of one particle's values.
 *
 * @param id a number that stays with the particle for life, from 0 and below 2^48
 * @param preciseAttributes its other values by name: any of the four standard attributes, and the user's own
 */
public record Particle(long id, Vec3 position, Vec3 velocity, SequencedMap<String, Double> preciseAttributes) {
    public static final String AGE = "age";
    public static final String LIFETIME = "lifetime";
    public static final String MASS = "mass";
    public static final String TEMPERATURE = "temperature";

    /** The number of different ids. Every id is below this. */
    public static final long MAX_IDS = 1L << 48;

    public Particle {
        SceneChecks.that(id >= 0 && id < MAX_IDS, "id", "from 0 and below 2^48", id);
        preciseAttributes = Collections.unmodifiableSequencedMap(new LinkedHashMap<>(preciseAttributes));
        preciseAttributes.forEach(Attributes::check);
    }

    /** Takes each float as the decimal that it prints as, so 0.1f is 0.1. */
    public Particle(long id, Vec3 position, Vec3 velocity, Map<String, Float> attributes) {
        var doubles = new LinkedHashMap<String, Double>();
        attributes.forEach((name, value) -> doubles.put(name, Floats.widen(value)));
        this(id, position, velocity, doubles);
    }

    public Particle(long id, Vec3 position, Vec3 velocity) {
        this(id, position, velocity, Map.of());
    }

    /** Returns a copy with one attribute set. */
    public Particle withAttribute(String attribute, double value) {
        var more = new LinkedHashMap<>(preciseAttributes);
        more.put(attribute, value);
        return new Particle(id, position, velocity, more);
    }

    /** Returns the attributes, each rounded to a float. */
    public Map<String, Float> attributes() {
        return Floats.narrow(preciseAttributes);
    }

    /** Returns the seconds since birth, or 0 if the scene does not track ages. */
    public float age() {
        return standard(AGE);
    }

    /** Returns the age at which the particle dies, or infinity if it never does. */
    public float lifetime() {
        return standard(LIFETIME);
    }

    /** Returns the mass, or 1 if the scene has no masses. */
    public float mass() {
        return standard(MASS);
    }

    /** Returns the temperature, or 0 if the scene has no temperatures. */
    public float temperature() {
        return standard(TEMPERATURE);
    }

    private float standard(String name) {
        return preciseAttributes
                .getOrDefault(name, Attributes.defaultValue(name))
                .floatValue();
    }
}
