package dev.lockstep.particles;

/** A force that acts on every particle in every step. Later releases may add forces. */
public sealed interface Force {
    /** The same acceleration everywhere. */
    record Gravity(Vec3 acceleration) implements Force {
        /** An acceleration of 9.81 down the y axis. */
        public static final Gravity EARTH = new Gravity(Vec3.of(0, -9.81, 0));
    }

    /** A force of −(linear + quadratic·|v|)·v. */
    record Drag(float linear, float quadratic) implements Force {
        public Drag {
            SceneChecks.notNegative("linear", linear);
            SceneChecks.notNegative("quadratic", quadratic);
        }
    }

    /** A force of drag·(velocity − v). */
    record Wind(Vec3 velocity, float drag) implements Force {
        public Wind {
            SceneChecks.notNegative("drag", drag);
        }
    }

    /** An acceleration of strength·r / (r² + softening²)^(3/2), where r points from the particle to the position. */
    record Attractor(Vec3 position, float strength, float softening) implements Force {
        public Attractor {
            SceneChecks.finite("strength", strength);
            SceneChecks.notNegative("softening", softening);
        }
    }

    /** An acceleration of strength·d / (d² + core²), anticlockwise round a line, at a distance d from it. */
    record Vortex(Vec3 position, Vec3 axis, float strength, float core) implements Force {
        public Vortex {
            SceneChecks.direction("axis", axis);
            SceneChecks.finite("strength", strength);
            SceneChecks.positive("core", core);
        }
    }

    /** Normal random kicks, which add strength² to the variance of each velocity component in a second. */
    record Brownian(float strength) implements Force {
        public Brownian {
            SceneChecks.notNegative("strength", strength);
        }
    }

    /** Newton's cooling: the temperature's distance from the ambient one falls as exp(−rate·t). */
    record Cooling(float ambient, float rate) implements Force {
        public Cooling {
            SceneChecks.finite("ambient", ambient);
            SceneChecks.notNegative("rate", rate);
        }
    }
}
