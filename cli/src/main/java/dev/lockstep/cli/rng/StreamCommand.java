package dev.lockstep.cli.rng;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.ProfileReport;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.OutputName;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.io.OutputFile;
import dev.lockstep.random.Generator;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.host.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Writes a stream's values. */
@Command(
        name = "stream",
        description = "Write random numbers, as text or as raw bytes.",
        footer = {
            "",
            "Examples:",
            "  lockstep rng stream --seed 42 --count 10 --distribution normal",
            "  lockstep rng stream --seed 42 --stream 7 --count 1e9 --format raw -o words.bin"
        })
final class StreamCommand implements Callable<Integer> {
    private final Console console;
    private final Profile profile = new Profile();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private GeneratorOption choice = new GeneratorOption();

    @Option(
            names = "--stream",
            paramLabel = "N",
            converter = Index.class,
            description = "Which of the seed's streams, from 0 (the default) to 2^63-1.")
    private long stream;

    @Option(
            names = "--skip",
            paramLabel = "N",
            converter = Index.class,
            description = "Values to pass over first, up to 2^63-1.")
    private long skip;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Index.class,
            description = "Values to write. The default is to go on until the pipe closes.")
    private @Nullable Long count;

    @Option(
            names = "--distribution",
            paramLabel = "NAME",
            description = "bits (the default) for 32-bit words; uniform or normal for 32-bit floats.")
    private Kind kind = Kind.BITS;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "text (the default), a number a line; or raw, four little-endian bytes each.")
    private Format format = Format.TEXT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to a file, gzipped if its name ends in .gz. Needs --count.")
    private @Nullable Path output;

    @Mixin
    private RunOptions options = new RunOptions();

    StreamCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        options.bookStartup(profile);
        Generator generator = choice.generator();
        Path file = checkedFile();
        try (var blocks = new Blocks(generator, stream, skip, kind, options, profile)) {
            if (!options.json() && !spec.commandLine().getParseResult().hasMatchedOption("--seed")) {
                console.warn("seed " + options.reportedSeed());
            }
            if (file != null) {
                save(file, generator, blocks);
            } else if (options.json()) {
                pump(blocks, console.interruption(), values -> printJson(generator, blocks, values));
            } else {
                pump(blocks, console.interruption(), encodedTo(bytes -> console.write(bytes, 0, bytes.length)));
            }
        } catch (Blocks.DifferenceException e) {
            console.warn(String.valueOf(e.getMessage()));
            return ExitCode.DIFFERENCE;
        }
        if (options.profile() && !(options.json() && file != null)) {
            ProfileReport.print(profile, console);
        }
        return ExitCode.DONE;
    }

    /** The file to write, or null for stdout. */
    private @Nullable Path checkedFile() throws IOException {
        if (output == null || OutputName.isStdout(output)) {
            if (options.json() && format == Format.RAW) {
                throw new UsageException("--json and --format raw cannot share stdout: add -o FILE");
            }
            return null;
        }
        if (count == null) {
            throw new UsageException("-o needs --count, or the stream would fill the disk");
        }
        OutputFile.checkWritable(output);
        return output;
    }

    private void save(Path file, Generator generator, Blocks blocks) throws IOException {
        try (var progress = console.progress("writing")) {
            OutputFile.write(file, out -> {
                try {
                    pump(blocks, progress, encodedTo(bytes -> write(out, bytes)));
                } catch (UncheckedIOException e) {
                    throw e.getCause();
                }
            });
            if (progress.cancelled()) {
                console.warn("stopped after " + blocks.done() + " values, which are saved");
            }
        }
        if (options.json()) {
            Json summary = describe(generator, blocks, 0, blocks.done());
            console.println(options.profile() ? summary.put("profile", ProfileReport.json(profile)) : summary);
        }
    }

    private void pump(Blocks blocks, Monitor monitor, Consumer<int[]> sink) {
        long total = count == null ? Long.MAX_VALUE : count;
        while (blocks.done() < total && !monitor.cancelled()) {
            int[] values = blocks.next(total - blocks.done());
            profile.run(Phase.WRITE, () -> sink.accept(values));
            monitor.progress((double) blocks.done() / total);
        }
    }

    private Consumer<int[]> encodedTo(Consumer<byte[]> out) {
        var workers = new Workers(options.threads());
        return values -> format.encode(kind, values, workers).forEach(out);
    }

    private static void write(OutputStream out, byte[] bytes) {
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void printJson(Generator generator, Blocks blocks, int[] values) {
        console.println(describe(generator, blocks, blocks.done() - values.length, values.length)
                .put("values", Arrays.stream(values).mapToObj(kind::value).toList()));
    }

    private Json describe(Generator generator, Blocks blocks, long before, long values) {
        return new Json()
                .put("generator", generator.toString())
                .put("seed", options.reportedSeed())
                .put("stream", stream)
                .put("skip", BigInteger.valueOf(skip).add(BigInteger.valueOf(before)))
                .put("count", values)
                .put("distribution", kind.toString())
                .put("device", blocks.device().toString());
    }

    static final class Index implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Count.parse(text, 0, Long.MAX_VALUE);
        }
    }
}
