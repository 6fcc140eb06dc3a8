package dev.lockstep.life;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.render.StateColours;
import dev.lockstep.life.render.StateNames;
import dev.lockstep.life.rule.HexagonalRules;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.file.RuleFinder;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule, which says how a cell's next state follows from its neighbours, together with the grid that it runs on. */
public final class Rule {
    /** Conway's Life on the unbounded plane. */
    public static final Rule LIFE = new Rule(RuleParser.parse("B3/S23"));

    private final RuleSpec spec;
    private volatile @Nullable List<Orientation> orientations;
    private volatile @Nullable Boolean hexagonal;

    Rule(RuleSpec spec) {
        this.spec = spec;
    }

    /**
     * Parses a rule such as {@code B3/S23}, {@code B2-a/S12:T100,80}, {@code 345/2/4} or {@code HighLife}.
     *
     * @throws RuleException if the text is not a rule that Lockstep supports
     */
    public static Rule parse(String text) {
        return parse(text, ReadOptions.DEFAULT);
    }

    /**
     * Parses a rule, which may also be the name of a rule file. The file is looked for in the options' folders, then in those of the environment variable {@code LOCKSTEP_RULES}, and then in an installed Golly.
     *
     * @throws RuleException if there is no such rule, or its file is faulty
     */
    public static Rule parse(String text, ReadOptions options) {
        return new Rule(RuleFinder.find(text, List.of(), options.request().places(), options.warnings()));
    }

    /**
     * Reads a {@code .rule} file from a stream, and leaves that open.
     *
     * @param sourceName what errors and warnings call the stream. A name such as {@code Old.table} or {@code Old.tree}
     *     marks one of those older files, and gives the rule its name.
     * @throws RuleException if the rule is faulty, or the stream cannot be read
     */
    public static Rule read(InputStream stream, String sourceName, ReadOptions options) {
        try (var input = TextInput.of(stream, sourceName)) {
            return new Rule(RuleFinder.read(input, options.request().places(), options.warnings()));
        } catch (IOException e) {
            throw new RuleException(e);
        }
    }

    /** Returns whether the rule's definition came with a pattern or from a stream, so that it may be in no folder. */
    public boolean isPasted() {
        return spec.definition().pasted();
    }

    /** Returns the rule's name or notation, without its grid. */
    public String name() {
        return spec.name();
    }

    /**
     * Returns the same rule on another grid.
     *
     * @param suffix such as {@code :T100,80}, or an empty string to name no grid
     * @throws RuleException if the suffix is not a grid
     */
    public Rule withGrid(String suffix) {
        if (!suffix.isEmpty() && !suffix.startsWith(":")) {
            throw new RuleException("a grid starts with a colon, as in :T100,80");
        }
        return new Rule(spec.onGridOf(name() + suffix));
    }

    /** Returns a state's name, if the rule's file or its family gives it one. */
    public Optional<String> stateName(int state) {
        return StateNames.of(spec, Objects.checkIndex(state, states()));
    }

    /** Returns a state's colour in {@link Colouring#STATE}, as 0xRRGGBB. */
    public int stateColour(int state) {
        return StateColours.of(spec, Objects.checkIndex(state, states()));
    }

    /** Returns whether the rule is best drawn in {@link Colouring#STATE}: it has more than two states, or a file gives its colours. */
    public boolean hasStateColours() {
        return states() > 2 || !spec.definition().colours().isEmpty();
    }

    /** Returns whether the cells are hexagons. Each row then lies half a cell to the left of the row above it. */
    public boolean isHexagonal() {
        Boolean known = hexagonal;
        if (known == null) {
            known = HexagonalRules.includes(spec);
            hexagonal = known;
        }
        return known;
    }

    /** Returns whether the cells are triangles, so that a pattern stays itself only if it is moved by an even x + y. */
    public boolean isTriangular() {
        return spec.transition().dependsOnParity();
    }

    /** Returns the orientations in which a pattern behaves as it does unturned. Most rules have all eight. */
    public List<Orientation> orientations() {
        List<Orientation> known = orientations;
        if (known == null) {
            known = Stream.of(Orientation.values())
                    .filter(orientation -> spec.transition().has(Symmetry.of(orientation)))
                    .toList();
            orientations = known;
        }
        return known;
    }

    /** Returns how many states a cell has, from 2 to 256. State 0 is empty. */
    public int states() {
        return spec.transition().states();
    }

    /** Returns the box that the grid covers, or nothing if the grid is endless in some direction. */
    public Optional<Box> grid() {
        Topology topology = spec.topology();
        return topology.isBounded() ? Optional.of(topology.box()) : Optional.empty();
    }

    RuleSpec spec() {
        return spec;
    }

    /** Two rules are equal if their {@link #toString} results are and, if they come from rule files, their transitions too. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Rule rule && spec.isSameRule(rule.spec));
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** Returns the rule as Golly spells it, with its grid. */
    @Override
    public String toString() {
        return spec.toString();
    }
}
