package dev.lockstep.runtime;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Thrown when a device, or the memory that a job needs, is not available. The message says what is wrong and what would
 * help. A program can also read those facts one by one, and {@linkplain #describe word them} for its own users.
 */
public final class UnavailableException extends RuntimeException {
    private static final long serialVersionUID = 2L;

    /** How much memory a job needed, and how much was free or allowed. */
    public record Shortage(long neededBytes, long availableBytes) implements Serializable {}

    private final String problem;

    /** What would help, where that is not a change of options. */
    private final @Nullable String advice;

    private final Remedy[] remedies;
    private final @Nullable Shortage shortage;

    public UnavailableException(String problem) {
        this(problem, null, List.of(), null);
    }

    public UnavailableException(String problem, Throwable cause) {
        this(problem);
        initCause(cause);
    }

    public UnavailableException(String problem, Remedy... remedies) {
        this(problem, null, List.of(remedies), null);
    }

    /** Reports a problem with advice that no {@link Remedy} covers, such as "update the driver". */
    public UnavailableException(String problem, String advice, Remedy... remedies) {
        this(problem, advice, List.of(remedies), null);
    }

    /** Reports a lack of memory. */
    public UnavailableException(String problem, Shortage shortage, @Nullable String advice, Remedy... remedies) {
        this(problem, advice, List.of(remedies), shortage);
    }

    private UnavailableException(
            String problem, @Nullable String advice, List<Remedy> remedies, @Nullable Shortage shortage) {
        this.problem = problem;
        this.advice = advice;
        this.remedies = remedies.stream().distinct().toArray(Remedy[]::new);
        this.shortage = shortage;
    }

    /** What is wrong, without what would help. */
    public String problem() {
        return problem;
    }

    /** What would help apart from the {@link #remedies}, such as "update the driver", if anything is known to. */
    public Optional<String> advice() {
        return Optional.ofNullable(advice);
    }

    /** The changes of options that may help. One of them is enough. */
    public List<Remedy> remedies() {
        return List.of(remedies);
    }

    /** The needed and available amounts, if memory ran short and the need is known. */
    public Optional<Shortage> shortage() {
        return Optional.ofNullable(shortage);
    }

    /** The message, with each remedy in the caller's own words. */
    public String describe(Function<Remedy, String> wording) {
        List<String> help = Stream.concat(
                        Stream.ofNullable(advice), Stream.of(remedies).map(wording))
                .toList();
        return help.isEmpty() ? problem : problem + ": " + String.join(", or ", help);
    }

    @Override
    public String getMessage() {
        return describe(Remedy::advice);
    }

    /**
     * Returns an exception with a new description of the problem, the same facts, any further remedies, and this as its
     * cause.
     */
    public UnavailableException restated(String newProblem, Remedy... more) {
        var restated = new UnavailableException(
                newProblem,
                advice,
                Stream.concat(Stream.of(remedies), Stream.of(more)).toList(),
                shortage);
        restated.initCause(this);
        return restated;
    }

    /**
     * The message without the advice to use the CPU, for a job that has fallen back to the CPU or that the CPU has
     * refused too.
     */
    public String describeWithoutCpu() {
        var others =
                Stream.of(remedies).filter(remedy -> remedy != Remedy.USE_CPU).toList();
        return new UnavailableException(problem, advice, others, shortage).getMessage();
    }
}
