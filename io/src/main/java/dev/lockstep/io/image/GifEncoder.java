package dev.lockstep.io.image;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * Writes frames as a GIF that loops for ever, through ImageIO. Each frame after the first holds only the rectangle that
 * has changed. Frames are written as they come, so the memory needed does not grow with their number.
 */
final class GifEncoder {
    /** The data of Netscape's extension for looping: sub-block 1, and a 16-bit count in which 0 means for ever. */
    private static final byte[] LOOP_FOR_EVER = {1, 0, 0};

    private final ImageWriter writer;
    private final FrameFormat format;
    private final int fps;
    private byte[] previous = {};
    private long count;

    private GifEncoder(ImageWriter writer, FrameFormat format, int fps) {
        this.writer = writer;
        this.format = format;
        this.fps = fps;
    }

    /** The rate is from 1 to {@link ImageOutput#MAX_GIF_FPS} frames a second. */
    static void write(OutputStream out, FrameFormat format, int fps, FrameSupplier frames) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        var encoder = new GifEncoder(writer, format, fps);
        var buffered = new BufferedOutputStream(out, 1 << 16);
        try (var stream = new MemoryCacheImageOutputStream(buffered)) {
            writer.setOutput(stream);
            writer.prepareWriteSequence(null);
            for (byte[] frame = frames.next(); frame != null; frame = frames.next()) {
                encoder.writeFrame(frame);
                // The stream keeps in memory whatever has not been flushed.
                stream.flush();
            }
            writer.endWriteSequence();
        } finally {
            writer.dispose();
        }
        buffered.flush();
    }

    private void writeFrame(byte[] frame) throws IOException {
        Rectangle area = count == 0 ? new Rectangle(format.width(), format.height()) : changedArea(frame);
        BufferedImage image = IndexedImage.of(format, frame);
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setSourceRegion(area);
        settings.setProgressiveMode(ImageWriteParam.MODE_DISABLED);
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), settings);
        String metadataFormat = metadata.getNativeMetadataFormatName();
        metadata.setFromTree(metadataFormat, describeFrame(metadataFormat, area));
        writer.writeToSequence(new IIOImage(image, null, metadata), settings);
        previous = Arrays.copyOf(frame, format.pixels());
        count++;
    }

    /** Says where the frame goes and how long it shows. The first frame also says that the animation loops. */
    private IIOMetadataNode describeFrame(String metadataFormat, Rectangle area) {
        var root = new IIOMetadataNode(metadataFormat);

        IIOMetadataNode position = addChild(root, "ImageDescriptor");
        position.setAttribute("imageLeftPosition", Integer.toString(area.x));
        position.setAttribute("imageTopPosition", Integer.toString(area.y));
        position.setAttribute("imageWidth", Integer.toString(area.width));
        position.setAttribute("imageHeight", Integer.toString(area.height));
        position.setAttribute("interlaceFlag", "FALSE");

        IIOMetadataNode control = addChild(root, "GraphicControlExtension");
        // Delays are whole hundredths of a second. What one delay rounds off, the next makes up.
        control.setAttribute("delayTime", Long.toString(100 * (count + 1) / fps - 100 * count / fps));
        control.setAttribute("disposalMethod", "doNotDispose");
        control.setAttribute("userInputFlag", "FALSE");
        control.setAttribute("transparentColorFlag", "FALSE");
        control.setAttribute("transparentColorIndex", "0");

        if (count == 0) {
            IIOMetadataNode looping = addChild(addChild(root, "ApplicationExtensions"), "ApplicationExtension");
            looping.setAttribute("applicationID", "NETSCAPE");
            looping.setAttribute("authenticationCode", "2.0");
            looping.setUserObject(LOOP_FOR_EVER);
        }
        return root;
    }

    private static IIOMetadataNode addChild(IIOMetadataNode parent, String name) {
        var child = new IIOMetadataNode(name);
        parent.appendChild(child);
        return child;
    }

    /** The rectangle in which a frame differs from the previous one. It is one pixel if they are equal, since a frame cannot be empty. */
    private Rectangle changedArea(byte[] frame) {
        int width = format.width();
        int left = width;
        int right = 0;
        int top = format.height();
        int bottom = 0;
        for (int y = 0, row = 0; y < format.height(); y++, row += width) {
            int first = Arrays.mismatch(frame, row, row + width, previous, row, row + width);
            if (first >= 0) {
                int end = width;
                while (end > right && frame[row + end - 1] == previous[row + end - 1]) {
                    end--;
                }
                left = Math.min(left, first);
                right = end;
                top = Math.min(top, y);
                bottom = y + 1;
            }
        }
        return bottom == 0 ? new Rectangle(1, 1) : new Rectangle(left, top, right - left, bottom - top);
    }
}
