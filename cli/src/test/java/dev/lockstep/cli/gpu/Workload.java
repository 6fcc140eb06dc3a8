package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** A small command for each engine that uses a GPU. A picture that it draws is part of its result. */
enum Workload {
    DENSE("life run --random 300x200 -g 600 --engine dense --json"),
    BANDS("life run --random 2000x2000 -g 9 --engine dense --gpu-memory 17M --json"),
    TILES("life run --random 200x200 --rule B2/S:T0,0 -g 1200 --engine sparse --json"),
    LONG_RANGE("life run --random 300x200 --rule R50,C3,S1500-3200,B1200-1600,NN -g 3 --engine dense --json"),
    LARGE_TILES("life run --random 200x200 --rule Bugsmovie:T0,0 -g 5 --engine sparse --json"),
    LOOKUP_TABLE("life run --random 100x100 --rule LifeSuper -g 9 --engine dense --json"),
    DENSE_PICTURE("life render --random 300x200 -g 9 --engine dense --size 64x48 -o"),
    TILES_PICTURE("life render acorn -g 99 --engine sparse --size 64x48 -o"),
    HASHLIFE("life run gosper-gun -g 5000 --engine hashlife --json"),
    HASHLIFE_PICTURE("life render gosper-gun -g 50000 --engine hashlife --size 64x48 -o"),
    CENSUS("life census --soups 4 --json"),
    RANDOM("rng stream --distribution normal --count 600"),
    PRICE("price --product asian-arithmetic --type call --spot 100 --strike 100 --rate 0.05 --volatility 0.2"
            + " --maturity 1 --dates 12 --paths 4096 --json"),
    SPARKS("particles run fountain --count 5000 --steps 50 --json"),
    BALLS("particles run ball-pit --count 1000 --steps 5 --json"),
    BALLS_PICTURE("particles render ball-pit --count 8 --steps 5 --size 200x150 -o");

    /** A finished command, and the part of its output that does not depend on the device. */
    record Outcome(Invocation run, String result) {}

    private final String line;

    Workload(String line) {
        this.line = line;
    }

    /** Its arguments, with a file that it may write. */
    String[] arguments(String device, Path picture) {
        String file = line.endsWith("-o") ? "\n" + picture : "";
        return (line.replace(' ', '\n') + file + "\n--seed\n7\n--threads\n2\n--device\n" + device).split("\n", -1);
    }

    /** Runs it in this process. */
    Outcome attempt(String device) {
        try {
            Path picture = Files.createTempFile("workload", ".png");
            try {
                Invocation run = Invocation.of(arguments(device, picture));
                boolean draws = line.endsWith("-o");
                return new Outcome(run, draws ? Arrays.toString(Files.readAllBytes(picture)) : resultIn(run.out()));
            } finally {
                Files.delete(picture);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The result of a run that must succeed. */
    String result(String device) {
        Outcome outcome = attempt(device);
        assertThat(outcome.run().code()).as("%s: %s", this, outcome.run().err()).isZero();
        assertThat(outcome.result()).containsPattern("[1-9]");
        return outcome.result();
    }

    /** A command's output without what depends on the device. */
    static String resultIn(String out) {
        return out.replaceAll("\"(device|reason|seconds|\\w+_per_second)\":(\"[^\"]*\"|[^,}]*)", "");
    }

    /** Runs tasks side by side, and gives their results in order. */
    static <T> List<T> together(ExecutorService threads, List<Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        try (threads) {
            var results = new ArrayList<T>();
            for (Future<T> task : threads.invokeAll(tasks)) {
                results.add(task.get());
            }
            return results;
        }
    }
}
