package dev.lockstep.io.image;

/** Colours that run through evenly spaced stops. A colour is 0xRRGGBB. */
public final class Ramp {
    private final int[] stops;

    private Ramp(int[] stops) {
        this.stops = stops;
    }

    /** Takes at least two stops. */
    public static Ramp of(int... stops) {
        return new Ramp(stops.clone());
    }

    /** The colour at a share of the way, from 0 to 1. */
    public int at(double share) {
        double position = Math.clamp(share, 0, 1) * (stops.length - 1);
        int stop = Math.min((int) position, stops.length - 2);
        return mix(stops[stop], stops[stop + 1], position - stop);
    }

    /** The colour at a share of the way from one to another. */
    public static int mix(int from, int to, double share) {
        int colour = 0;
        for (int shift = 0; shift < 24; shift += Byte.SIZE) {
            colour |= (int) Math.round((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share) << shift;
        }
        return colour;
    }
}
