package dev.lockstep.io.image;

import java.math.BigInteger;

/** A simulation from which {@link FrameCapture} takes frames. */
public interface FrameSource {
    /** Runs until the frame with this index is due. Returns false if the run has been cancelled. */
    boolean advanceTo(int frame);

    /** Draws the current state. The array of the previous frame may be overwritten. */
    byte[] draw();

    /** The size and palette of the frames. It is first asked for after the first frame has been drawn. */
    FrameFormat format();

    /** The current generation or step. */
    BigInteger time();
}
