package dev.lockstep.life.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Classic patterns of Conway's Life, by name. */
public final class BuiltInPatterns {
    private record Entry(String name, int width, int height, String description, String runs) {}

    private static final List<Entry> ENTRIES = List.of(
            new Entry("block", 2, 2, "The commonest still life.", "2o$2o"),
            new Entry("beehive", 4, 3, "The second commonest still life.", "b2o$o2bo$b2o"),
            new Entry("loaf", 4, 4, "A still life of seven cells.", "b2o$o2bo$bobo$2bo"),
            new Entry("boat", 3, 3, "The only still life of five cells.", "2o$obo$bo"),
            new Entry("eater", 4, 4, "A still life that destroys gliders and recovers.", "2o$obo$2bo$2b2o"),
            new Entry("blinker", 3, 1, "The smallest oscillator, of period 2.", "3o"),
            new Entry("toad", 4, 2, "An oscillator of period 2.", "b3o$3o"),
            new Entry("beacon", 4, 4, "An oscillator of period 2.", "2o$o$3bo$2b2o"),
            new Entry(
                    "pulsar",
                    13,
                    13,
                    "An oscillator of period 3.",
                    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o"),
            new Entry("pentadecathlon", 10, 3, "An oscillator of period 15.", "2bo4bo$2ob4ob2o$2bo4bo"),
            new Entry("glider", 3, 3, "Moves one cell diagonally every 4 generations.", "bo$2bo$3o"),
            new Entry("lwss", 5, 4, "The lightweight spaceship, at half the speed of light.", "bo2bo$o$o3bo$4o"),
            new Entry("mwss", 6, 5, "The middleweight spaceship, at half the speed of light.", "3bo$bo3bo$o$o4bo$5o"),
            new Entry("hwss", 7, 5, "The heavyweight spaceship, at half the speed of light.", "3b2o$bo4bo$o$o5bo$6o"),
            new Entry("r-pentomino", 3, 3, "Settles after 1,103 generations.", "b2o$2o$bo"),
            new Entry("b-heptomino", 4, 3, "Settles after 148 generations.", "ob2o$3o$bo"),
            new Entry("pi-heptomino", 3, 3, "Settles after 173 generations.", "3o$obo$obo"),
            new Entry("thunderbird", 3, 5, "Settles after 243 generations.", "3o2$bo$bo$bo"),
            new Entry("diehard", 8, 3, "Vanishes after 130 generations.", "6bo$2o$bo3b3o"),
            new Entry("acorn", 7, 3, "Settles after 5,206 generations.", "bo$3bo$2o2b3o"),
            new Entry("rabbits", 7, 3, "Settles after 17,331 generations.", "o3b3o$3o2bo$bo"),
            new Entry("lidka", 9, 15, "Settles after 29,055 generations.", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o"),
            new Entry(
                    "gosper-gun",
                    36,
                    9,
                    "Fires a glider every 30 generations.",
                    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o"));

    private BuiltInPatterns() {}

    /** Returns the names of the still lifes, oscillators, spaceships, methuselahs and the gun, in that order. */
    public static List<String> names() {
        List<String> names = new ArrayList<>();
        for (Entry entry : ENTRIES) {
            names.add(entry.name);
        }
        return List.copyOf(names);
    }

    /** Returns the RLE text of the pattern with this name, in any letter case. */
    public static Optional<String> rle(String name) {
        for (Entry entry : ENTRIES) {
            if (entry.name.equalsIgnoreCase(name)) {
                return Optional.of("#N " + entry.name + "\n#C " + entry.description + "\nx = " + entry.width + ", y = "
                        + entry.height + "\n" + entry.runs + "!");
            }
        }
        return Optional.empty();
    }
}
