package dev.lockstep.cli.particles;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.particles.Camera;
import dev.lockstep.particles.Vec3;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that move the camera from its default position, where it sees the whole scene. Add them with {@code @Mixin}. */
final class CameraOptions {
    @Option(
            names = "--yaw",
            paramLabel = "DEGREES",
            description = "The camera's angle round the y axis, from +z towards +x.")
    private @Nullable Double yaw;

    @Option(
            names = "--pitch",
            paramLabel = "DEGREES",
            description = "The camera's angle above the target, from -90 to 90.")
    private @Nullable Double pitch;

    @Option(names = "--zoom", paramLabel = "F", description = "Move F times nearer than where the whole scene shows.")
    private double zoom = 1;

    @Option(
            names = "--target",
            paramLabel = "X,Y,Z",
            converter = SceneArguments.Vec3Converter.class,
            description = "The point to look at.")
    private @Nullable Vec3 target;

    @Option(names = "--spin", paramLabel = "DEGREES", description = "How far the camera goes round during the run.")
    private double spin;

    double spin() {
        return spin;
    }

    Camera applyTo(Camera fitted) {
        require(yaw == null || Double.isFinite(yaw), "--yaw must be finite");
        require(Double.isFinite(spin), "--spin must be finite");
        require(pitch == null || Math.abs(pitch) <= 90, "--pitch must be from -90 to 90");
        require(zoom > 0 && Double.isFinite(zoom), "--zoom must be finite and above 0");
        return new Camera(
                        Objects.requireNonNullElse(yaw, fitted.yaw()) % 360,
                        Objects.requireNonNullElse(pitch, fitted.pitch()),
                        fitted.distance(),
                        Objects.requireNonNullElse(target, fitted.target()))
                .zoomed(zoom);
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new UsageException(message);
        }
    }
}
