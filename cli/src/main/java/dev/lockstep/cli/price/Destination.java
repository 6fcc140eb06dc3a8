package dev.lockstep.cli.price;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.OutputName;
import dev.lockstep.io.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Sends the results where the user asked: a table or JSON to stdout, and CSV to a file or in the table's place. */
final class Destination {
    private final Console console;
    private final boolean json;
    private final boolean csvOnStdout;
    private final @Nullable Path file;

    /** Fails now, before any work, if the output could not be written. */
    Destination(Console console, @Nullable Path output, boolean json) throws IOException {
        this.console = console;
        this.json = json;
        this.csvOnStdout = output != null && OutputName.takesStdout(output, json);
        this.file = csvOnStdout ? null : output;
        if (file != null) {
            OutputFile.checkWritable(file);
            if (!OutputFile.extension(file).equals("csv") && !OutputFile.isStream(file)) {
                throw new UsageException("-o writes CSV, so " + file + " must end in .csv or .csv.gz");
            }
        }
    }

    /** Saves first, since stdout may close, and prints even if the saving fails. */
    void deliver(Results results, double seconds) throws IOException {
        try {
            if (file != null) {
                OutputFile.write(file, new CsvReport(results)::writeTo);
            }
        } finally {
            console.report(() -> print(results, seconds));
        }
    }

    private void print(Results results, double seconds) {
        String closing = String.format(
                Locale.ROOT, "seed %d, %.3f s on %s (%s)", results.seed(), seconds, results.device(), results.reason());
        if (json) {
            for (int index = 0; index < results.outcomes().size(); index++) {
                console.println(JsonReport.row(results, index));
            }
        } else if (csvOnStdout) {
            try {
                new CsvReport(results).writeTo(console.out());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            console.warn(closing);
        } else if (results.priced() > 0 || !results.book().name().isEmpty()) {
            new TextReport(results).print(console::println);
            console.println(closing);
        }
    }
}
