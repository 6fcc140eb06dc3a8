package dev.lockstep.life.rule.table;

import static dev.lockstep.life.rule.table.SourceLine.quote;

import dev.lockstep.life.rule.Offset;
import dev.lockstep.life.rule.Transition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a rule tree, which is already a decision diagram. Each line is a node: its depth, and then an edge for each state. */
public final class TreeParser {
    private static final Pattern SETTING = Pattern.compile("(\\w++) *+= *+(.*)");
    private static final List<Offset> FOUR_NEIGHBOURS = TableNeighbourhood.offsets("N W E S C");
    private static final List<Offset> EIGHT_NEIGHBOURS = TableNeighbourhood.offsets("NW NE SW SE N W E S C");

    /** Each node's edges, followed by its depth. The edges of a node of depth 1 are states. */
    private final List<int[]> nodes = new ArrayList<>();

    private int states;
    private int neighbours;
    private int announcedNodes;

    private TreeParser() {}

    /**
     * Compiles the lines of a tree.
     *
     * @param heading the line at which to report a fault of the whole tree
     * @throws dev.lockstep.life.RuleException if the tree is malformed
     */
    public static CompiledRule compile(SourceLine heading, List<SourceLine> lines) {
        var parser = new TreeParser();
        SourceLine last = heading;
        for (SourceLine line : lines) {
            if (!line.code().isEmpty()) {
                parser.read(line);
                last = line;
            }
        }
        parser.checkWhole(last);
        List<Offset> inputs = parser.neighbours == 4 ? FOUR_NEIGHBOURS : EIGHT_NEIGHBOURS;
        return CompiledRule.of(
                heading,
                inputs,
                Set.of(),
                budget -> LayeredGraph.explore(
                        parser.states,
                        inputs.size(),
                        parser.nodes.size() - 1,
                        (_, node, state) -> parser.nodes.get((int) node)[state],
                        budget));
    }

    private void read(SourceLine line) {
        Matcher setting = SETTING.matcher(line.code());
        if (!setting.matches()) {
            node(line);
            return;
        }
        if (!nodes.isEmpty()) {
            throw line.error("the settings must come before the first node");
        }
        int value = SourceLine.leadingNumber(setting.group(2));
        String actual = ", not " + quote(setting.group(2));
        switch (setting.group(1)) {
            case "num_states" -> {
                if (value < 2 || value > Transition.MAX_STATES) {
                    throw line.error("num_states must be from 2 to " + Transition.MAX_STATES + actual);
                }
                states = value;
            }
            case "num_neighbors" -> {
                if (value != 4 && value != 8) {
                    throw line.error("num_neighbors must be 4 or 8" + actual);
                }
                neighbours = value;
            }
            case "num_nodes" -> {
                if (value < 1) {
                    throw line.error("num_nodes must be a positive number" + actual);
                }
                announcedNodes = value;
            }
            default ->
                throw line.error(quote(setting.group(1))
                        + " is not one of the settings num_states, num_neighbors and num_nodes");
        }
    }

    private void node(SourceLine line) {
        requireSettings(line, "before the first node");
        var words = new StringTokenizer(line.code(), " ");
        if (words.countTokens() != states + 1) {
            throw line.error("a node has its depth and " + states + " numbers, one for each state, but this one has "
                    + (words.countTokens() - 1));
        }
        if (nodes.size() == announcedNodes) {
            throw line.error("num_nodes is " + announcedNodes + ", but there are more nodes");
        }
        int depth = number(line, words.nextToken());
        if (depth < 1 || depth > neighbours + 1) {
            throw line.error("a node's depth must be from 1 to " + (neighbours + 1) + ", not " + depth);
        }
        int[] node = new int[states + 1];
        node[states] = depth;
        for (int state = 0; state < states; state++) {
            int target = number(line, words.nextToken());
            if (depth == 1 && target >= states) {
                throw line.error("the state " + target + " is out of range, since num_states is " + states);
            }
            if (depth > 1 && target >= nodes.size()) {
                throw line.error(
                        "node " + nodes.size() + " refers to node " + target + ", which is not defined before it");
            }
            if (depth > 1 && nodes.get(target)[states] != depth - 1) {
                throw line.error("a node of depth " + depth + " refers to nodes of depth " + (depth - 1) + ", but node "
                        + target + " has depth " + nodes.get(target)[states]);
            }
            node[state] = target;
        }
        nodes.add(node);
    }

    private static int number(SourceLine line, String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) < '0' || word.charAt(i) > '9') {
                throw line.error(quote(word) + " is not a number of a node or a state");
            }
        }
        return SourceLine.leadingNumber(word);
    }

    private void requireSettings(SourceLine line, String where) {
        if (states == 0 || neighbours == 0 || announcedNodes == 0) {
            String missing = states == 0 ? "num_states" : neighbours == 0 ? "num_neighbors" : "num_nodes";
            throw line.error("there is no '" + missing + "=' line " + where);
        }
    }

    private void checkWhole(SourceLine last) {
        requireSettings(last, "in the tree");
        if (nodes.size() < announcedNodes) {
            throw last.error("num_nodes is " + announcedNodes + ", but the tree ends after " + nodes.size() + " nodes");
        }
        if (nodes.getLast()[states] != neighbours + 1) {
            throw last.error("the last node is the root, so its depth must be " + (neighbours + 1));
        }
    }
}
