package dev.lockstep.particles.draw;

import dev.lockstep.particles.Vec3;

/**
 * A perspective projection onto a frame. {@code draw.cu} does the same arithmetic.
 *
 * @param distance from the eye to the target, which appears in the middle of the frame
 * @param focal the focal length in pixels
 */
public record Projection(
        Vec3 target, Vec3 right, Vec3 up, Vec3 forward, float distance, float focal, int width, int height) {
    /** Returns how far a point is in front of the eye. */
    public float depth(double x, double y, double z) {
        return along(forward, x, y, z) + distance;
    }

    /** Returns a point's horizontal pixel coordinate, given {@code scale = focal / depth}. Pixel 0 covers 0 to 1. */
    public float column(double x, double y, double z, float scale) {
        return 0.5f * width + along(right, x, y, z) * scale;
    }

    public float row(double x, double y, double z, float scale) {
        return 0.5f * height - along(up, x, y, z) * scale;
    }

    /** Returns the depth of the near clipping plane. Nothing nearer is drawn. */
    public float near() {
        return distance / 64;
    }

    /**
     * Returns a point's offset from the target along an axis. The target is subtracted in doubles, so floats are
     * precise enough for the rest, however far the target is from the origin.
     */
    private float along(Vec3 axis, double x, double y, double z) {
        return (float) (x - target.preciseX()) * axis.x()
                + (float) (y - target.preciseY()) * axis.y()
                + (float) (z - target.preciseZ()) * axis.z();
    }

    public int pixels() {
        return width * height;
    }
}
