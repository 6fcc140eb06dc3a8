package dev.lockstep.life.census.soup;

import dev.lockstep.life.analysis.CellSet;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Makes the soups of one root and symmetry from the SHA-256 of their seeds, as apgsearch does. Any thread may use it. */
public final class SoupLayout {
    private static final int HASH_WORDS = HashImages.BITS / Long.SIZE;

    /** Receives a square of cells that is alive if a bit of the hash is set. Bit 0 is the high bit of the first byte. */
    public interface Visitor {
        void visit(int bit, int x, int y, int side);
    }

    private final String root;
    private final int scale;
    private final List<List<HashImages.Point>> images;

    /** The cells that can be alive, before inflation. */
    private final CellSet area;

    /** For each cell of the area, a mask of the bits that set it. */
    private final long[] masks;

    /** Lays out any symmetry whose soups are made from seeds. */
    public SoupLayout(SoupSymmetry symmetry, String root, boolean onHexagons) {
        this.root = root;
        scale = 1 << symmetry.inflations();
        images = IntStream.range(0, HashImages.BITS)
                .mapToObj(HashImages.of(symmetry.base(), root, onHexagons))
                .toList();
        var all = new CellSet.Builder(HashImages.BITS);
        images.forEach(cells -> cells.forEach(cell -> all.add(cell.x(), cell.y(), 1)));
        area = all.build();
        masks = new long[HASH_WORDS * area.size()];
        for (int bit = 0; bit < HashImages.BITS; bit++) {
            for (HashImages.Point cell : images.get(bit)) {
                masks[HASH_WORDS * area.indexOf(cell.x(), cell.y()) + bit / Long.SIZE] |= Long.MIN_VALUE >>> bit;
            }
        }
    }

    /** The soup whose seed is the root and then a number in decimal. */
    public CellSet soup(long number) {
        return ofSeed(root + number);
    }

    /** The soup whose seed is the root alone. */
    public CellSet soupOfRoot() {
        return ofSeed(root);
    }

    private CellSet ofSeed(String seed) {
        ByteBuffer hash = ByteBuffer.wrap(Digests.of("SHA-256", seed));
        long a = hash.getLong();
        long b = hash.getLong();
        long c = hash.getLong();
        long d = hash.getLong();
        CellSet cells = area.select(cell -> {
            int at = HASH_WORDS * cell;
            long set = (masks[at] & a) | (masks[at + 1] & b) | (masks[at + 2] & c) | (masks[at + 3] & d);
            return (int) ((set | -set) >>> (Long.SIZE - 1));
        });
        return scale == 1 ? cells : inflated(cells);
    }

    private CellSet inflated(CellSet cells) {
        var builder = new CellSet.Builder(cells.size() * scale * scale);
        for (int i = 0; i < cells.size(); i++) {
            for (int row = 0; row < scale; row++) {
                builder.addRow(-1L >>> -scale, scale * cells.x(i), scale * cells.y(i) + row, 1);
            }
        }
        return builder.build();
    }

    public void forEachImage(Visitor visitor) {
        for (int bit = 0; bit < HashImages.BITS; bit++) {
            for (HashImages.Point cell : images.get(bit)) {
                visitor.visit(bit, scale * cell.x(), scale * cell.y(), scale);
            }
        }
    }

    /** The side of the smallest square, centred on (0, 0), that every soup fits. */
    public int side() {
        return 2 * scale * Math.max(Math.max(-area.left(), -area.top()), Math.max(area.right(), area.bottom()) + 1);
    }
}
