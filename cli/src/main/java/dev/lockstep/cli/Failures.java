package dev.lockstep.cli;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.OutputClosedException;
import dev.lockstep.cli.console.Remedies;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.io.FailureMessages;
import dev.lockstep.life.RuleException;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever a command threw into one line on stderr and an exit code. */
final class Failures {
    private record ExitStatus(int code, String message) {}

    private Failures() {}

    static int report(Throwable thrown, Console console, boolean debug) {
        Throwable failure = unwrap(thrown);
        if (OutputClosedException.explains(failure)) {
            return ExitCode.DONE;
        }
        ExitStatus status = statusOf(failure);
        console.warn(status.message().strip().replaceAll("\\s*\\R\\s*", " "));
        if (debug) {
            var trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            console.printErr(trace.toString().stripTrailing());
        }
        return status.code();
    }

    private static Throwable unwrap(Throwable thrown) {
        boolean wrapper = thrown instanceof CommandLine.ExecutionException
                || thrown instanceof UncheckedIOException
                || thrown instanceof CompletionException
                || thrown instanceof ExceptionInInitializerError;
        Throwable cause = thrown.getCause();
        return wrapper && cause != null ? unwrap(cause) : thrown;
    }

    private static ExitStatus statusOf(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return switch (failure) {
            case ParameterException e -> new ExitStatus(ExitCode.BAD_INPUT, usage(e, message));
            case FileSystemException e -> new ExitStatus(ExitCode.BAD_INPUT, FailureMessages.withPath(e));
            case InvalidPathException e ->
                new ExitStatus(ExitCode.BAD_INPUT, "'" + e.getInput() + "' cannot name a file here: " + e.getReason());
            case IOException _, UsageException _, RuleException _ -> new ExitStatus(ExitCode.BAD_INPUT, message);
            case MismatchException _ -> new ExitStatus(ExitCode.DIFFERENCE, message);
            case UnavailableException e -> new ExitStatus(ExitCode.UNAVAILABLE, Remedies.describe(e));
            case OutOfMemoryError _ ->
                new ExitStatus(
                        ExitCode.UNAVAILABLE,
                        "out of memory (" + message + "): make the job smaller, or raise -Xmx in LOCKSTEP_OPTS");
            default ->
                new ExitStatus(
                        ExitCode.BUG, "internal error: " + failure + " (please report it with the output of --debug)");
        };
    }

    private static String usage(ParameterException failure, String message) {
        List<String> near = failure instanceof UnmatchedArgumentException e ? e.getSuggestions() : List.of();
        String command = failure.getCommandLine().getCommandSpec().qualifiedName();
        return message.replaceFirst("^Error: ", "")
                + (near.isEmpty() ? "" : "; did you mean " + String.join(" or ", near) + "?")
                + " (see '" + command + " --help')";
    }
}
