package dev.lockstep.life.rule.table;

import dev.lockstep.life.rule.Offset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The neighbourhoods that a table can have. Each lists its inputs in the order of a transition, with the centre first. */
enum TableNeighbourhood {
    VON_NEUMANN("vonNeumann", "C N E S W", "rotate4", "rotate4reflect", "reflect_horizontal"),
    MOORE(
            "Moore",
            "C N NE E SE S SW W NW",
            "rotate4",
            "rotate8",
            "rotate4reflect",
            "rotate8reflect",
            "reflect_horizontal"),
    HEXAGONAL("hexagonal", "C N E SE S W NW", "rotate2", "rotate3", "rotate6", "rotate6reflect"),
    ONE_DIMENSIONAL("oneDimensional", "C W E", "reflect");

    /** The symmetry under which the neighbours may come in any order. */
    static final String PERMUTE = "permute";

    private final String keyword;
    private final String compassPoints;
    private final String symmetries;

    TableNeighbourhood(String keyword, String compassPoints, String... symmetries) {
        this.keyword = keyword;
        this.compassPoints = compassPoints;
        this.symmetries = "none " + String.join(" ", symmetries) + " " + PERMUTE;
    }

    /** Returns the cells at compass points, such as "C N NE", where C is the centre. */
    static List<Offset> offsets(String compassPoints) {
        return Arrays.stream(compassPoints.split(" ", -1))
                .map(point -> new Offset(
                        point.contains("E") ? 1 : point.contains("W") ? -1 : 0,
                        point.contains("S") ? 1 : point.contains("N") ? -1 : 0))
                .toList();
    }

    String keyword() {
        return keyword;
    }

    List<Offset> inputs() {
        return offsets(compassPoints);
    }

    /** Returns the entries of a transition, for messages. */
    String entries() {
        return compassPoints.replace(' ', ',') + ",C'";
    }

    List<String> symmetries() {
        return List.of(symmetries.split(" ", -1));
    }

    /**
     * Returns the images of a transition under a symmetry other than {@link #PERMUTE}. An image says, for each input, which
     * entry of the transition it must match.
     */
    List<int[]> images(String symmetry) {
        int ring = inputs().size() - 1;
        // The two neighbours of a line of cells change places in a half turn, as they do in a mirror.
        int turns = symmetry.startsWith("rotate")
                ? symmetry.charAt("rotate".length()) - '0'
                : symmetry.equals("reflect") ? 2 : 1;
        List<int[]> images = new ArrayList<>();
        for (int direction : symmetry.contains("reflect") && ring > 2 ? List.of(1, -1) : List.of(1)) {
            for (int turn = 0; turn < turns; turn++) {
                int start = turn * ring / turns;
                images.add(IntStream.rangeClosed(0, ring)
                        .map(input -> input == 0 ? 0 : 1 + Math.floorMod(start + direction * (input - 1), ring))
                        .toArray());
            }
        }
        return images;
    }
}
