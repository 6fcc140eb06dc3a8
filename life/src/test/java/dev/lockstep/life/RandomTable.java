package dev.lockstep.life;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded rule table, with an interpreter that tries its transitions one by one. It shares no code with the compiler. */
final class RandomTable {
    /** Each neighbourhood's cells in a table's order, as indexes into a 3×3 square that is numbered row by row. */
    private static final Map<String, int[]> CELLS = Map.of(
            "vonNeumann", new int[] {4, 1, 5, 7, 3},
            "Moore", new int[] {4, 1, 2, 5, 8, 7, 6, 3, 0},
            "hexagonal", new int[] {4, 1, 5, 8, 7, 3, 0},
            "oneDimensional", new int[] {4, 3, 5});

    /** Every pair of a neighbourhood and one of its symmetries, with a space between them. */
    static final List<String> KINDS = Stream.of(
                    "vonNeumann none rotate4 rotate4reflect reflect_horizontal permute",
                    "Moore none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
                    "hexagonal none rotate2 rotate3 rotate6 rotate6reflect permute",
                    "oneDimensional none reflect permute")
            .map(line -> List.of(line.split(" ", -1)))
            .flatMap(words -> words.stream().skip(1).map(symmetry -> words.getFirst() + " " + symmetry))
            .toList();

    final int states;
    private final String neighbourhood;
    private final String symmetry;
    private final int[] cells;
    private final TreeMap<String, List<Integer>> variables = new TreeMap<>();
    private final List<List<String>> rows = new ArrayList<>();

    RandomTable(String kind, int states, int transitions, long seed) {
        this.states = states;
        neighbourhood = kind.split(" ", -1)[0];
        symmetry = kind.split(" ", -1)[1];
        cells = CELLS.get(neighbourhood);
        var random = new SplittableRandom(seed);
        for (char name = 'a'; name <= 'l'; name++) {
            // Values are listed in any order, since that order decides between matches.
            List<Integer> values =
                    new ArrayList<>(IntStream.range(0, states).boxed().toList());
            Collections.shuffle(values, random);
            variables.put(String.valueOf(name), values.subList(0, random.nextInt(1, Math.min(states, 5) + 1)));
        }
        while (rows.size() < transitions) {
            rows.add(randomRow(random));
            if (next(new int[9]) != 0) {
                rows.removeLast();
            }
        }
    }

    private List<String> randomRow(SplittableRandom random) {
        List<String> names = List.copyOf(variables.keySet());
        List<String> row = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            // Golly lists every order of the entries, which takes too long unless many are alike.
            boolean variable = random.nextInt(symmetry.equals("permute") && cells.length > 5 ? 4 : 3) < 2;
            int state = random.nextBoolean() ? 0 : random.nextInt(states);
            row.add(variable ? names.get(random.nextInt(names.size())) : String.valueOf(state));
        }
        row.add(random.nextBoolean() ? row.get(random.nextInt(row.size())) : String.valueOf(random.nextInt(states)));
        return row;
    }

    String text(String name) {
        var text = new StringBuilder("@RULE " + name + "\n@TABLE\nn_states:" + states + "\nneighborhood:"
                + neighbourhood + "\nsymmetries:" + symmetry + "\n");
        variables.forEach((variable, values) -> text.append(
                values.stream().map(String::valueOf).collect(joining(",", "var " + variable + "={", "}\n"))));
        rows.forEach(row -> text.append(String.join(",", row)).append('\n'));
        return text.toString();
    }

    /** Returns a 3×3 square that matches some transition, unless one of its cells was changed afterwards. */
    int[] likelySquare(SplittableRandom random) {
        int[] square = random.ints(9, 0, states).toArray();
        List<String> row = rows.get(random.nextInt(rows.size()));
        Map<String, Integer> chosen = new TreeMap<>();
        variables.forEach((name, values) -> chosen.put(name, values.get(random.nextInt(values.size()))));
        List<Integer> ring = new ArrayList<>();
        row.subList(0, cells.length).forEach(word -> ring.add(valueOf(word, chosen)));
        square[cells[0]] = ring.removeFirst();
        switch (random.nextInt(4)) {
            case 0 -> Collections.shuffle(ring, random);
            case 1 -> Collections.reverse(ring);
            default -> {}
        }
        Collections.rotate(ring, random.nextBoolean() ? 0 : random.nextInt(ring.size()));
        IntStream.range(0, ring.size()).forEach(i -> square[cells[i + 1]] = ring.get(i));
        if (random.nextInt(4) == 0) {
            square[random.nextInt(9)] = random.nextInt(states);
        }
        return square;
    }

    /** Returns the next state of the centre of a 3×3 square. */
    int next(int[] square) {
        for (List<String> row : rows) {
            List<String> bound = variables.descendingKeySet().stream()
                    .filter(name -> Collections.frequency(row, name) > 1)
                    .toList();
            int result = firstMatch(row, bound, new TreeMap<>(), square);
            if (result >= 0) {
                return result;
            }
        }
        return square[4];
    }

    /** Tries each value of the first unbound variable in turn, and returns -1 if none matches. */
    private int firstMatch(List<String> row, List<String> bound, Map<String, Integer> chosen, int[] square) {
        if (chosen.size() == bound.size()) {
            List<Integer> ring = IntStream.range(1, cells.length)
                    .mapToObj(i -> square[cells[i]])
                    .toList();
            return matches(row.getFirst(), square[4], chosen) && ringMatches(row.subList(1, cells.length), ring, chosen)
                    ? valueOf(row.getLast(), chosen)
                    : -1;
        }
        String name = bound.get(chosen.size());
        int result = -1;
        for (int i = 0; result < 0 && i < variables.get(name).size(); i++) {
            chosen.put(name, variables.get(name).get(i));
            result = firstMatch(row, bound, chosen, square);
        }
        chosen.remove(name);
        return result;
    }

    private boolean ringMatches(List<String> words, List<Integer> ring, Map<String, Integer> chosen) {
        if (symmetry.equals("permute")) {
            return matchesInAnyOrder(words, ring, chosen);
        }
        int turns = symmetry.matches("rotate.*") ? Character.digit(symmetry.charAt(6), 10) : 1;
        List<Integer> mirrored = new ArrayList<>(ring.reversed());
        // A mirror keeps the cell to the north in its place. A line of cells has none there.
        Collections.rotate(mirrored, ring.size() == 2 ? 0 : 1);
        for (List<Integer> side : symmetry.contains("reflect") ? List.of(ring, mirrored) : List.of(ring)) {
            for (int turn = 0; turn < turns; turn++) {
                List<Integer> turned = new ArrayList<>(side);
                Collections.rotate(turned, turn * ring.size() / turns);
                if (IntStream.range(0, ring.size()).allMatch(i -> matches(words.get(i), turned.get(i), chosen))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean matchesInAnyOrder(List<String> words, List<Integer> ring, Map<String, Integer> chosen) {
        for (int i = 0; i < ring.size(); i++) {
            if (ring.indexOf(ring.get(i)) == i && matches(words.getFirst(), ring.get(i), chosen)) {
                List<Integer> rest = new ArrayList<>(ring);
                rest.remove(/* index */ i);
                if (matchesInAnyOrder(words.subList(1, words.size()), rest, chosen)) {
                    return true;
                }
            }
        }
        return ring.isEmpty();
    }

    private boolean matches(String word, int state, Map<String, Integer> chosen) {
        return (variables.containsKey(word) && !chosen.containsKey(word))
                ? variables.get(word).contains(state)
                : valueOf(word, chosen) == state;
    }

    private static int valueOf(String word, Map<String, Integer> chosen) {
        return chosen.containsKey(word) ? chosen.get(word) : Integer.parseInt(word);
    }
}
