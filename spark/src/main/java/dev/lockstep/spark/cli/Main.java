package dev.lockstep.spark.cli;

import java.util.ArrayList;
import java.util.List;

/** What {@code ./lockstep spark} and {@code spark-submit} start. The word {@code spark} may come first, or be left out. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        var words = new ArrayList<>(List.of(args));
        words.stream()
                .filter(word -> !word.startsWith("-"))
                .findFirst()
                .filter("spark"::equals)
                .ifPresent(words::remove);
        dev.lockstep.cli.Main.runAsProcess(SparkRoot.class, words.toArray(String[]::new));
    }
}
