package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** Cells at their positions, with their rule, generation, name and comments. A pattern never changes. */
public final class Pattern {
    private final Cells cells;
    private final Rule rule;
    private final BigInteger generation;
    private final Optional<String> name;
    private final List<String> comments;

    /** The cells must all lie on the rule's grid, and be in its states. */
    Pattern(Cells cells, Rule rule, BigInteger generation, Optional<String> name, List<String> comments) {
        this.cells = cells;
        this.rule = rule;
        this.generation = generation;
        this.name = name;
        this.comments = List.copyOf(comments);
    }

    public Rule rule() {
        return rule;
    }

    public BigInteger generation() {
        return generation;
    }

    public Optional<String> name() {
        return name;
    }

    /** The comment lines of the file that it came from, without their markers. */
    public List<String> comments() {
        return comments;
    }

    /** How many cells are not in state 0. */
    public BigInteger population() {
        return cells.summary().population();
    }

    /** The smallest box around the cells that are not in state 0, or nothing if there are none. */
    public Optional<Box> box() {
        return cells.summary().box();
    }

    /** A 61-bit fingerprint of the cells' states and positions alone. It is no defence against forgery. */
    public long digest() {
        return cells.summary().digest();
    }

    /** The state of one cell. */
    public int state(long x, long y) {
        return cells.state(BigInteger.valueOf(x), BigInteger.valueOf(y));
    }

    Cells cells() {
        return cells;
    }
}
