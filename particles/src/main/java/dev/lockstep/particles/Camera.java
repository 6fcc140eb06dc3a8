package dev.lockstep.particles;

/**
 * A camera that orbits a target point, with y up. Its vertical field of view is {@link #FIELD_OF_VIEW} degrees.
 * {@link ParticleRenderer#fit} returns a camera that shows a whole scene.
 *
 * @param yaw degrees round the y axis. At 0 the eye is on the target's +z side, with +x to the right; at 90 on its +x side.
 * @param pitch degrees above the target, from -90 to 90
 * @param distance from the eye to the target, above 0
 */
public record Camera(double yaw, double pitch, double distance, Vec3 target) {
    public static final double FIELD_OF_VIEW = 36;

    private static final double NEAREST = 1e-30;
    private static final double FARTHEST = 1e30;

    /** @throws IllegalArgumentException if a number is out of range */
    public Camera {
        if (!Double.isFinite(yaw) || !(Math.abs(pitch) <= 90)) {
            throw new IllegalArgumentException(
                    "a camera needs a finite yaw and a pitch from -90 to 90, not " + yaw + " and " + pitch);
        }
        if (!(distance >= NEAREST && distance <= FARTHEST)) {
            throw new IllegalArgumentException("a camera's distance must be from 1e-30 to 1e30, not " + distance);
        }
    }

    /** Returns this camera turned about its target by the given angles in degrees. The pitch stops at the poles. */
    public Camera orbited(double byYaw, double byPitch) {
        return new Camera((yaw + byYaw) % 360, Math.clamp(pitch + byPitch, -90, 90), distance, target);
    }

    /** Returns this camera moved {@code factor} times nearer to its target. */
    public Camera zoomed(double factor) {
        return new Camera(yaw, pitch, Math.clamp(distance / factor, NEAREST, FARTHEST), target);
    }

    /** Returns this camera moved so that the picture shifts right and up by the given fractions of a frame's height. */
    public Camera panned(double right, double up) {
        double scale = -distance / focalLength();
        Vec3 across = right();
        Vec3 along = up();
        return new Camera(
                yaw,
                pitch,
                distance,
                Vec3.of(
                        target.preciseX() + scale * (right * across.x() + up * along.x()),
                        target.preciseY() + scale * (right * across.y() + up * along.y()),
                        target.preciseZ() + scale * (right * across.z() + up * along.z())));
    }

    /** Returns the focal length, measured in frame heights. */
    public static double focalLength() {
        return 0.5 / StrictMath.tan(Math.toRadians(FIELD_OF_VIEW / 2));
    }

    /** Returns the unit vector from the eye to the target. */
    public Vec3 forward() {
        return Vec3.of(-sin(yaw) * cos(pitch), -sin(pitch), -cos(yaw) * cos(pitch));
    }

    /** Returns the unit vector that points to the right in a frame. */
    public Vec3 right() {
        return Vec3.of(cos(yaw), 0, -sin(yaw));
    }

    /** Returns the unit vector that points up in a frame. */
    public Vec3 up() {
        return Vec3.of(-sin(yaw) * sin(pitch), cos(pitch), -cos(yaw) * sin(pitch));
    }

    private static double sin(double degrees) {
        return StrictMath.sin(Math.toRadians(degrees));
    }

    private static double cos(double degrees) {
        return StrictMath.cos(Math.toRadians(degrees));
    }
}
