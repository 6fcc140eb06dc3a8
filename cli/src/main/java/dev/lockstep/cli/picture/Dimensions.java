package dev.lockstep.cli.picture;

import dev.lockstep.cli.options.Count;
import dev.lockstep.life.Viewport;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The size of a picture, in pixels. */
public record Dimensions(int width, int height) {
    @Override
    public String toString() {
        return width + "x" + height;
    }

    static final class Converter implements ITypeConverter<Dimensions> {
        @Override
        public Dimensions convert(String text) {
            String[] sides = text.split("[xX×]", -1);
            if (sides.length != 2) {
                throw new TypeConversionException("'" + text + "' is not a size such as 1920x1080");
            }
            var size = new Dimensions((int) Count.parse(sides[0], 1, Viewport.MAX_SIDE), (int)
                    Count.parse(sides[1], 1, Viewport.MAX_SIDE));
            if (size.width * size.height > Viewport.MAX_PIXELS) {
                throw new TypeConversionException(
                        "'" + text + "' has more than the limit of " + Viewport.MAX_PIXELS + " pixels");
            }
            return size;
        }
    }
}
