package dev.lockstep.submit;

import dev.lockstep.cli.Main;
import java.util.ArrayList;
import java.util.List;

/**
 * The main class for {@code ./lockstep spark} and {@code spark-submit}. The first of those passes the word {@code spark}
 * before the command, so that word is dropped if it is there.
 */
public final class SubmitMain {
    private SubmitMain() {}

    public static void main(String[] args) {
        var words = new ArrayList<>(List.of(args));
        words.stream()
                .filter(word -> !word.startsWith("-"))
                .findFirst()
                .filter("spark"::equals)
                .ifPresent(words::remove);
        Main.runAsProcess(SparkRoot.class, words.toArray(String[]::new));
    }
}
