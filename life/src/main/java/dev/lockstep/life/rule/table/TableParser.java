package dev.lockstep.life.rule.table;

import static dev.lockstep.life.rule.table.SourceLine.quote;

import dev.lockstep.life.rule.Transition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a rule table. It accepts what Golly accepts, and warns where Golly would silently drop a part of the text. */
public final class TableParser {
    private static final int MAX_VARIABLES = 20_000;
    private static final int MAX_STATES_WITHOUT_COMMAS = 10;

    private final Consumer<String> warnings;
    private final Map<String, Term> variables = new HashMap<>();
    private final @Nullable Term[] literals = new Term[Transition.MAX_STATES];
    private final List<TableCompiler.Row> rows = new ArrayList<>();

    private int states;
    private @Nullable TableNeighbourhood neighbourhood;
    private int inputs;
    private String symmetry = "";
    private int definitions;
    private boolean warnedOfExtraEntries;

    private TableParser(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /**
     * Compiles the lines of a table.
     *
     * @param heading the line at which to report a fault of the whole table
     * @throws dev.lockstep.life.RuleException if the table is malformed or too large
     */
    public static CompiledRule compile(SourceLine heading, List<SourceLine> lines, Consumer<String> warnings) {
        var parser = new TableParser(warnings);
        lines.forEach(parser::read);
        TableNeighbourhood neighbourhood = parser.requireDescriptors(heading, "in the table");
        return new TableCompiler(parser.states, neighbourhood, parser.symmetry, parser.rows).compile(heading);
    }

    private void read(SourceLine line) {
        String code = line.code();
        if (code.isEmpty()) {
            return;
        }
        int colon = code.indexOf(':');
        String value = code.substring(colon + 1).strip();
        switch (code.substring(0, Math.max(colon, 0)).strip().toLowerCase(Locale.ROOT)) {
            case "n_states" -> states(line, value);
            case "neighborhood" -> neighbourhood(line, value);
            case "symmetries" -> symmetry(line, value);
            default -> {
                if (code.regionMatches(true, 0, "var ", 0, "var ".length())) {
                    variable(line, code);
                } else if (colon >= 0 && code.lastIndexOf(',', colon) < 0 && SourceLine.leadingNumber(code) < 0) {
                    throw line.error(quote(code.substring(0, colon))
                            + " is not one of the settings n_states, neighborhood and symmetries");
                } else {
                    transition(line, code);
                }
            }
        }
    }

    private void states(SourceLine line, String value) {
        int count = SourceLine.leadingNumber(value);
        if (count < 2 || count > Transition.MAX_STATES) {
            throw line.error("n_states must be from 2 to " + Transition.MAX_STATES + ", not " + quote(value));
        }
        if (count != states && hasBody()) {
            throw line.error("n_states cannot change after the first variable or transition");
        }
        states = count;
    }

    private void neighbourhood(SourceLine line, String value) {
        TableNeighbourhood named = Arrays.stream(TableNeighbourhood.values())
                .filter(known -> known.keyword().equalsIgnoreCase(value))
                .findFirst()
                .orElseThrow(
                        () -> line.error("the neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional, not "
                                + quote(value)));
        if (named != neighbourhood && !symmetry.isEmpty()) {
            throw line.error("the neighborhood cannot change after the symmetries");
        }
        neighbourhood = named;
        inputs = named.inputs().size();
    }

    private void symmetry(SourceLine line, String value) {
        if (neighbourhood == null) {
            throw line.error("the neighborhood must come before the symmetries");
        }
        String named = value.toLowerCase(Locale.ROOT);
        if (!neighbourhood.symmetries().contains(named)) {
            throw line.error("the symmetries of the " + neighbourhood.keyword() + " neighborhood are "
                    + String.join(", ", neighbourhood.symmetries()) + ", not " + quote(value));
        }
        if (!rows.isEmpty() && !named.equals(symmetry)) {
            warnings.accept(line.message("as in Golly, these symmetries also apply to the transitions above"));
        }
        symmetry = named;
    }

    private boolean hasBody() {
        return !variables.isEmpty() || !rows.isEmpty();
    }

    private TableNeighbourhood requireDescriptors(SourceLine line, String where) {
        if (states == 0 || neighbourhood == null || symmetry.isEmpty()) {
            String missing = states == 0 ? "n_states" : neighbourhood == null ? "neighborhood" : "symmetries";
            throw line.error("there is no '" + missing + ":' line " + where);
        }
        return neighbourhood;
    }

    private void variable(SourceLine line, String code) {
        requireDescriptors(line, "before the first variable");
        List<String> words = words(code, "= {,}");
        if (words.size() < 3) {
            throw line.error("a variable is written like 'var a={0,1,2}', with at least one state");
        }
        if (!words.get(1).equals(words(code, "= ").get(1))) {
            warnings.accept(
                    line.message("Golly 5 refuses this line, since a variable is written like 'var a={0,1,2}'"));
        }
        if (++definitions > MAX_VARIABLES) {
            throw line.error("a table can have at most " + MAX_VARIABLES + " variables");
        }
        int[] values = new int[states];
        boolean[] listed = new boolean[states];
        int count = 0;
        for (String word : words.subList(2, words.size())) {
            Term term = term(line, word);
            for (int rank = 1; rank <= term.size(); rank++) {
                int state = term.stateOfRank(rank);
                if (!listed[state]) {
                    listed[state] = true;
                    values[count++] = state;
                }
            }
        }
        variables.put(words.get(1), new Term(words.get(1), Arrays.copyOf(values, count), states));
    }

    private void transition(SourceLine line, String code) {
        TableNeighbourhood shape = requireDescriptors(line, "before the first transition");
        List<String> words = words(code, ", ");
        if (states <= MAX_STATES_WITHOUT_COMMAS
                && code.indexOf(',') < 0
                && words.size() <= inputs
                && words.getFirst().chars().allMatch(c -> c >= '0' && c <= '9')) {
            words = words.getFirst().chars().mapToObj(Character::toString).toList();
        }
        String expected = "a transition of the " + shape.keyword() + " neighborhood has " + (inputs + 1) + " entries ("
                + shape.entries() + "), but this one has " + words.size();
        if (words.size() <= inputs) {
            throw line.error(expected);
        }
        if (words.size() > inputs + 1 && !warnedOfExtraEntries) {
            warnedOfExtraEntries = true;
            warnings.accept(line.message(expected + "; as in Golly, the rest is ignored"));
        }
        List<Term> terms =
                words.stream().limit(inputs + 1L).map(word -> term(line, word)).toList();
        Term output = terms.getLast();
        if (output.size() > 1 && terms.indexOf(output) == inputs) {
            throw line.error("the new state is the variable " + quote(output.name())
                    + ", which has no single value because it is not among the inputs");
        }
        rows.add(new TableCompiler.Row(terms.subList(0, inputs), output));
    }

    private Term term(SourceLine line, String word) {
        Term variable = variables.get(word);
        if (variable != null) {
            return variable;
        }
        // Golly ignores whatever follows a number, and some published tables rely on that.
        int state = SourceLine.leadingNumber(word);
        if (state < 0) {
            throw line.error(quote(word) + " is neither a state nor a variable that is defined above");
        }
        if (state >= states) {
            throw line.error("the state " + quote(word) + " is out of range, since n_states is " + states);
        }
        Term literal = literals[state];
        if (literal == null) {
            literal = new Term(word, new int[] {state}, states);
            literals[state] = literal;
        }
        return literal;
    }

    private static List<String> words(String code, String separators) {
        List<String> words = new ArrayList<>();
        for (var tokens = new StringTokenizer(code, separators); tokens.hasMoreTokens(); ) {
            words.add(tokens.nextToken());
        }
        return words;
    }
}
