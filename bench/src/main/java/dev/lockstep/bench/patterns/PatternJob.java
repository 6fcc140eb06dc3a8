package dev.lockstep.bench.patterns;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern file and how far to step it, which is one row of the table.
 *
 * @param name the file's name without its extensions
 * @param generations null if the length is still to be found by a trial
 * @param wholePeriod whether the run should end with the pattern that it started with. Only a GPU is given such a run.
 */
record PatternJob(String name, Path file, @Nullable BigInteger generations, boolean wholePeriod) {
    private static final Pattern FILE_NAME =
            Pattern.compile("([^.].*)\\.(?:rle|mc|cells|lif|life|mcl)(?:\\.gz)?", Pattern.CASE_INSENSITIVE);

    /** The base-2 logarithms of the lengths for which the manual gives figures, by the patterns' usual file names. */
    private static final Map<String, Integer> LOG_LENGTHS = Map.of(
            "caterpillar", 16,
            "centipede", 18,
            "gemini", 22,
            "0hd-demonoid", 20,
            "0hd-demonoid-p438852", 20,
            "waterbear", 20,
            "pi", 20,
            "metacatacryst", 24);

    private static final Map<String, Long> PERIODS = Map.of("gemini", 33_699_586L);

    /**
     * Lists the jobs for the pattern files in a folder, in the order of their names.
     *
     * @param names the jobs to keep, or none for all
     * @param generations the length of every job, or null for each pattern's own
     * @throws IllegalArgumentException if the folder has no pattern, or none of one of the names
     */
    static List<PatternJob> in(Path folder, List<String> names, @Nullable BigInteger generations) {
        var jobs = new ArrayList<PatternJob>();
        try (Stream<Path> files = Files.list(folder)) {
            files.filter(Files::isRegularFile).sorted().forEach(file -> jobs.addAll(of(file, generations)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (jobs.isEmpty()) {
            throw new IllegalArgumentException(folder + " has no .rle, .mc, .cells, .lif, .life or .mcl file");
        }
        List<String> known = jobs.stream().map(PatternJob::name).distinct().toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException(
                        "there is no pattern '" + name + "' in " + folder + ": use " + String.join(", ", known));
            }
        }
        return jobs.stream()
                .filter(job -> names.isEmpty() || names.contains(job.name))
                .toList();
    }

    private static List<PatternJob> of(Path file, @Nullable BigInteger generations) {
        var matcher = FILE_NAME.matcher(String.valueOf(file.getFileName()));
        if (!matcher.matches()) {
            return List.of();
        }
        String name = matcher.group(1);
        if (generations != null) {
            return List.of(new PatternJob(name, file, generations, false));
        }
        Integer log = LOG_LENGTHS.get(name.toLowerCase(Locale.ROOT));
        Long period = PERIODS.get(name.toLowerCase(Locale.ROOT));
        var job = new PatternJob(name, file, log == null ? null : BigInteger.ONE.shiftLeft(log), false);
        return period == null
                ? List.of(job)
                : List.of(job, new PatternJob(name + "-period", file, BigInteger.valueOf(period), true));
    }
}
