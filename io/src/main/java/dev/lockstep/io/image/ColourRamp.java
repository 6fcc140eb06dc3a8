package dev.lockstep.io.image;

/** A colour gradient through evenly spaced colours, its stops. Every colour is written as 0xRRGGBB. */
public final class ColourRamp {
    private final int[] stops;

    private ColourRamp(int[] stops) {
        this.stops = stops;
    }

    /** Makes a gradient from at least two stops. */
    public static ColourRamp of(int... stops) {
        return new ColourRamp(stops.clone());
    }

    /** Returns the colour at a fraction of the way along the gradient, from 0 to 1. */
    public int at(double fraction) {
        double position = Math.clamp(fraction, 0, 1) * (stops.length - 1);
        int stop = Math.min((int) position, stops.length - 2);
        return mix(stops[stop], stops[stop + 1], position - stop);
    }

    /** Interpolates linearly between two colours, with a fraction from 0 to 1. */
    public static int mix(int from, int to, double fraction) {
        int colour = 0;
        for (int shift = 0; shift < 24; shift += Byte.SIZE) {
            colour |= (int) Math.round((from >> shift & 0xFF) * (1 - fraction) + (to >> shift & 0xFF) * fraction)
                    << shift;
        }
        return colour;
    }
}
