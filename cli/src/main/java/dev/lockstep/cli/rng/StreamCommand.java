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
import dev.lockstep.random.Distribution;
import dev.lockstep.random.SampleFormat;
import dev.lockstep.random.SampleOptions;
import dev.lockstep.random.SampleStream;
import dev.lockstep.random.SequenceName;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code lockstep rng stream}, which writes a stream's values. */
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

    @Mixin
    private GeneratorOption choice = new GeneratorOption();

    @Option(
            names = "--stream",
            paramLabel = "N",
            converter = Count.AsLong.class,
            description = "Which of the seed's streams, from 0 (the default) to 2^63-1.")
    private long stream;

    @Option(
            names = "--skip",
            paramLabel = "N",
            converter = Count.AsLong.class,
            description = "Values to pass over first, up to 2^63-1.")
    private long skip;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Count.AsLong.class,
            description = "Values to write. The default is to go on until the pipe closes.")
    private @Nullable Long count;

    @Option(
            names = "--distribution",
            paramLabel = "NAME",
            description =
                    "bits (the default), uniform or normal, in 32 bits. In 64: uniform-double, normal-double, exponential,"
                            + " lognormal:MU,SIGMA, gamma:SHAPE, poisson:MEAN, binomial:N,P, integer:BOUND or weights:W0,W1,...")
    private Distribution distribution = Distribution.BITS;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "text (the default), a number a line; or raw, little-endian bytes.")
    private SampleFormat format = SampleFormat.TEXT;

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
        options.recordStartup(profile);
        SequenceName name = choice.name();
        Path file = checkedFile();
        SampleOptions settings = SampleOptions.DEFAULT
                .withDistribution(distribution)
                .withSkip(skip)
                .withDevice(options.device())
                .withThreads(options.threads())
                .withVerification(options.verify())
                .withProfile(profile);
        try (var samples =
                UsageException.ifRefused(() -> name.open(choice.dimensions(), options.seed(), stream, settings))) {
            Long wanted = count;
            long total = wanted == null ? samples.remaining() : UsageException.ifRefused(() -> samples.require(wanted));
            if (!options.json() && !options.hasGivenSeed() && name.usesSeed()) {
                console.warn("seed " + options.reportedSeed());
            }
            if (file != null) {
                save(file, name, samples, total);
            } else if (options.json()) {
                printJson(name, samples, total);
            } else {
                samples.write(console.out(), format, total, console.interruption());
            }
        }
        if (options.profile() && !(options.json() && file != null)) {
            ProfileReport.print(profile, console);
        }
        return ExitCode.DONE;
    }

    /** The file to write, or null for stdout. */
    private @Nullable Path checkedFile() throws IOException {
        if (output == null || OutputName.isStdout(output)) {
            if (options.json() && format == SampleFormat.RAW) {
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

    private void save(Path file, SequenceName name, SampleStream samples, long total) throws IOException {
        try (var progress = console.progress("writing")) {
            OutputFile.write(file, out -> samples.write(out, format, total, progress));
            if (progress.cancelled()) {
                console.warn("stopped after " + samples.count() + " values, which are saved");
            }
        }
        if (options.json()) {
            Json summary = describe(name, samples, 0, samples.count());
            console.println(options.profile() ? summary.put("profile", ProfileReport.json(profile)) : summary);
        }
    }

    private void printJson(SequenceName name, SampleStream samples, long total) {
        while (samples.count() < total && !console.interruption().cancelled()) {
            long before = samples.count();
            List<Number> values = samples.nextBlock(total - before);
            Json block = describe(name, samples, before, values.size()).put("values", values);
            profile.run(Phase.WRITE, () -> console.println(block));
        }
    }

    private Json describe(SequenceName name, SampleStream samples, long before, long values) {
        return new Json()
                .put("generator", name.toString())
                .put("seed", options.reportedSeed())
                .put("stream", stream)
                .put("skip", BigInteger.valueOf(skip).add(BigInteger.valueOf(before)))
                .put("count", values)
                .put("distribution", distribution.toString())
                .put("device", samples.device().toString());
    }
}
