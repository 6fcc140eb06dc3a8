package dev.lockstep.viewer;

import dev.lockstep.life.Pattern;
import dev.lockstep.life.ReadOptions;
import dev.lockstep.life.Rule;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.function.Function;

/** What an uploaded file or pasted text turned out to be. */
sealed interface Upload {
    record OfRule(Rule rule) implements Upload {}

    /** A pattern, which may depend on the rule that is playing. */
    record OfPattern(Function<Rule, Pattern> underRule) implements Upload {}

    record OfScene(Scene scene) implements Upload {}

    record OfParticles(Snapshot particles) implements Upload {}

    /** Parses a file. Its name decides between Life and particles if it can, and otherwise its text does. */
    static Upload read(byte[] file, String name, ReadOptions options, Consumer<String> warnings) throws IOException {
        return switch (UploadKind.of(file, name)) {
            case SCENE -> new OfScene(Scene.read(new ByteArrayInputStream(file), name));
            case PARTICLES -> {
                Snapshot particles = Snapshot.readCsv(new ByteArrayInputStream(file), name);
                particles
                        .columnsLeftOut()
                        .forEach(column -> warnings.accept(column + " has no title, and is left out"));
                yield new OfParticles(particles);
            }
            case LIFE -> readLife(file, name, options.withWarnings(warnings));
        };
    }

    private static Upload readLife(byte[] file, String name, ReadOptions options) {
        if (PatternFiles.isBareRule(file, name)) {
            return new OfRule(Rule.read(new ByteArrayInputStream(file), name, options));
        }
        boolean bareRle = PatternFiles.isBareRle(file);
        if (bareRle && !PatternFiles.hasRule(file)) {
            // As in Golly, bare RLE takes the rule that is playing. Only the playback thread knows that rule, so the
            // file is parsed there.
            return new OfPattern(playing -> parse(file, name, options.withRule(playing)));
        }
        Pattern pattern = parse(
                file,
                name,
                bareRle ? options.withRule(Rule.read(new ByteArrayInputStream(file), name, options)) : options);
        return new OfPattern(_ -> pattern);
    }

    private static Pattern parse(byte[] file, String name, ReadOptions options) {
        try {
            return Pattern.read(new ByteArrayInputStream(file), name, options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
