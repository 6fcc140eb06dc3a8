package dev.lockstep.io.image;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;

/** Presents a frame to ImageIO without copying it. It needs no display, and does not start the AWT toolkit. */
final class IndexedImage {
    private static final int NO_TRANSPARENT_INDEX = -1;

    private IndexedImage() {}

    static BufferedImage of(FrameFormat format, byte[] frame) {
        var colours = new IndexColorModel(
                Byte.SIZE, FrameFormat.COLOURS, format.palette(), 0, false, NO_TRANSPARENT_INDEX, DataBuffer.TYPE_BYTE);
        var raster = Raster.createWritableRaster(
                colours.createCompatibleSampleModel(format.width(), format.height()),
                new DataBufferByte(frame, format.pixels()),
                null);
        return new BufferedImage(colours, raster, false, null);
    }
}
