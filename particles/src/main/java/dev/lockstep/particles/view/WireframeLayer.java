package dev.lockstep.particles.view;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.lockstep.particles.draw.Projection;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.particles.view.ColliderWireframe.Line;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/**
 * The {@link ColliderWireframe} rasterised for one projection. It is a list of pixels that are painted behind the
 * particles of a frame.
 */
public final class WireframeLayer {
    private static final int SHADE_BITS = 4;

    private final Projection projection;

    /** Each entry has a pixel's position in its high bits and the pixel's palette index in its low bits. */
    private int[] marks = new int[1 << 12];

    private int size;

    public WireframeLayer(List<Line> lines, Projection projection) {
        this.projection = projection;
        lines.forEach(this::add);
    }

    public Projection projection() {
        return projection;
    }

    /**
     * Paints the lines into a frame. The higher palette index wins, so brighter lines cover dimmer ones, and particles
     * cover all lines.
     */
    public void paint(MemorySegment frame) {
        for (int i = 0; i < size; i++) {
            int pixel = marks[i] >>> SHADE_BITS;
            int index = marks[i] & ((1 << SHADE_BITS) - 1);
            frame.set(JAVA_BYTE, pixel, (byte) Math.max(index, frame.get(JAVA_BYTE, pixel) & 0xFF));
        }
    }

    private void add(Line line) {
        double first = depth(line.from()) - projection.near();
        double last = depth(line.to()) - projection.near();
        if (!(first > 0 || last > 0)) {
            return;
        }
        Vec cut = line.from().addScaled(first / (first - last), line.to().minus(line.from()));
        double[] from = project(first > 0 ? line.from() : cut);
        double[] to = project(last > 0 ? line.to() : cut);
        boolean steep = Math.abs(to[1] - from[1]) > Math.abs(to[0] - from[0]);
        int along = steep ? 1 : 0;
        double slope = (to[1 - along] - from[1 - along]) / (to[along] - from[along]);
        int length = steep ? projection.height() : projection.width();
        int end = Math.clamp(Math.round(Math.max(from[along], to[along])), 0, length);
        double light = line.light() * (ParticlePalette.FIRST_PARTICLE - 1);
        for (int i = Math.clamp(Math.round(Math.min(from[along], to[along])), 0, length); i < end; i++) {
            // Anti-alias the line by sharing its brightness between the two pixels whose centres it passes between.
            double across = from[1 - along] + (i + 0.5 - from[along]) * slope - 0.5;
            double before = Math.floor(across);
            mark(steep, i, before, light * (1 - (across - before)));
            mark(steep, i, before + 1, light * (across - before));
        }
    }

    private double depth(Vec point) {
        return projection.depth(point.x(), point.y(), point.z());
    }

    private double[] project(Vec point) {
        double x = point.x();
        double y = point.y();
        double z = point.z();
        float scale = projection.focal() / projection.depth(x, y, z);
        return new double[] {projection.column(x, y, z, scale), projection.row(x, y, z, scale)};
    }

    private void mark(boolean steep, int along, double across, double light) {
        if (light >= 0.5 && across >= 0 && across < (steep ? projection.width() : projection.height())) {
            if (size == marks.length) {
                marks = Arrays.copyOf(marks, 2 * size);
            }
            int pixel = steep ? along * projection.width() + (int) across : ((int) across) * projection.width() + along;
            marks[size++] = pixel << SHADE_BITS | (int) (light + 0.5);
        }
    }
}
