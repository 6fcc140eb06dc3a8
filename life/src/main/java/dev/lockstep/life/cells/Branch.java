package dev.lockstep.life.cells;

/**
 * An inner node of the quadtree, made of four nodes of the level below that are not all empty. It is not a record,
 * because a record's {@code equals} would visit a shared subtree at every place where it occurs.
 */
public final class Branch implements Node {
    private final Node nw;
    private final Node ne;
    private final Node sw;
    private final Node se;

    private Branch(Node nw, Node ne, Node sw, Node se) {
        this.nw = nw;
        this.ne = ne;
        this.sw = sw;
        this.se = se;
    }

    public static Node of(Node nw, Node ne, Node sw, Node se) {
        return nw.isEmpty() && ne.isEmpty() && sw.isEmpty() && se.isEmpty() ? EMPTY : new Branch(nw, ne, sw, se);
    }

    @Override
    public Node quarter(int index) {
        return switch (index) {
            case 0 -> nw;
            case 1 -> ne;
            case 2 -> sw;
            default -> se;
        };
    }

    @Override
    public boolean isEmpty() {
        return false;
    }
}
