package dev.lockstep.particles;

/**
 * Makes particles collide as soft, frictionless balls. A spring and a damper push overlapping balls apart. Balls that
 * meet too fast for the spring bounce instantly, as hard spheres do.
 *
 * @param restitution the fraction of their closing speed with which two balls separate, from 0.1 to 1
 * @param contactSteps how many steps a bounce lasts, so a shorter time step makes harder balls
 */
public record Collisions(float radius, float restitution, int contactSteps) {
    /** With fewer steps in a contact, a close-packed pile of the most strongly damped balls is unstable. */
    private static final int MIN_CONTACT_STEPS = 12;

    public Collisions {
        SceneChecks.positive("radius", radius);
        SceneChecks.between("restitution", restitution, 0.1f, 1);
        SceneChecks.that(
                contactSteps >= MIN_CONTACT_STEPS, "contact_steps", MIN_CONTACT_STEPS + " or more", contactSteps);
    }

    /** Makes the hardest balls that are stable. */
    public Collisions(float radius, float restitution) {
        this(radius, restitution, MIN_CONTACT_STEPS);
    }
}
