package dev.lockstep.cli.price;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.io.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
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
        this.csvOnStdout = output != null
                && (output.toString().equals("-") || output.toString().equals("/dev/stdout"));
        this.file = csvOnStdout ? null : output;
        if (csvOnStdout && json) {
            throw new UsageException("--json and CSV cannot share stdout: give -o a file");
        }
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
        } catch (IOException e) {
            print(results, seconds);
            throw e;
        }
        print(results, seconds);
    }

    private void print(Results results, double seconds) throws IOException {
        String closing = String.format(
                Locale.ROOT, "seed %d, %.3f s on %s (%s)", results.seed(), seconds, results.device(), results.reason());
        if (json) {
            for (int index = 0; index < results.outcomes().size(); index++) {
                console.println(JsonReport.row(results, index));
            }
        } else if (csvOnStdout) {
            new CsvReport(results).writeTo(new Stdout(console));
            console.warn(closing);
        } else if (results.priced() > 0 || !results.book().name().isEmpty()) {
            new TextReport(results).print(console::println);
            console.println(closing);
        }
    }

    private static final class Stdout extends OutputStream {
        private final Console console;

        Stdout(Console console) {
            this.console = console;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            console.write(bytes, offset, length);
        }
    }
}
