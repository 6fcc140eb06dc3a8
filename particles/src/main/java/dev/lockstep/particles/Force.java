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
            Require.notNegative("linear", linear);
            Require.notNegative("quadratic", quadratic);
        }
    }

    /** A force of drag·(velocity − v). */
    record Wind(Vec3 velocity, float drag) implements Force {
        public Wind {
            Require.notNegative("drag", drag);
        }
    }

    /** An acceleration of strength·r / (r² + softening²)^(3/2), where r points from the particle to the position. */
    record Attractor(Vec3 position, float strength, float softening) implements Force {
        public Attractor {
            Require.finite("strength", strength);
            Require.notNegative("softening", softening);
        }
    }

    /** An acceleration of strength·d / (d² + core²), anticlockwise round a line, at a distance d from it. */
    record Vortex(Vec3 position, Vec3 axis, float strength, float core) implements Force {
        public Vortex {
            Require.direction("axis", axis);
            Require.finite("strength", strength);
            Require.positive("core", core);
        }
    }

    /** Normal random kicks, which add strength² to the variance of each velocity component in a second. */
    record Brownian(float strength) implements Force {
        public Brownian {
            Require.notNegative("strength", strength);
        }
    }

    /** Newton's cooling: the temperature's distance from the ambient one falls as exp(−rate·t). */
    record Cooling(float ambient, float rate) implements Force {
        public Cooling {
            Require.finite("ambient", ambient);
            Require.notNegative("rate", rate);
        }
    }
}
