package dev.lockstep.life.rule;

/** Where a neighbour lies, counted from the cell whose next state is wanted. The y axis points down. */
public record Offset(int dx, int dy) {
    /** The larger of its distances along the two axes. */
    public int distance() {
        return Math.max(Math.abs(dx), Math.abs(dy));
    }

    /** The offset after a turn or a reflection. */
    public Offset after(Symmetry symmetry) {
        return new Offset(symmetry.x(dx, dy), symmetry.y(dx, dy));
    }
}
