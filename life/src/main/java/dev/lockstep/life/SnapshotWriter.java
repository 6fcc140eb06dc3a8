package dev.lockstep.life;

import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.host.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * Saves snapshots of a running {@link Universe} in the background, either as a file for each generation or as a
 * checkpoint that each save replaces. At most one snapshot is in memory at a time. Any thread may use a writer, but
 * only one at a time.
 *
 * <p>A result is not lost because it has outgrown its format. It is then written as macrocell or, failing that, as RLE,
 * and an {@link IOException} says where it is. A file gets a new name for that, such as {@code out.rle.mc}. A pipe or a
 * stream receives the other format in place.
 *
 * {@snippet :
 * try (var universe = Universe.of(Pattern.builtIn("acorn"));
 *         var snapshots = SnapshotWriter.to(Path.of("acorn-{generation}.rle"), System.err::println)) {
 *     for (int i = 0; i < 5; i++) {
 *         universe.advance(1000);
 *         snapshots.save(universe);
 *     }
 * }
 * }
 */
public final class SnapshotWriter implements Closeable {
    /** Where this stands in a file's name, it is replaced by the generation of each snapshot. */
    public static final String GENERATION = PatternDestination.GENERATION;

    private final PatternDestination destination;
    private CompletableFuture<?> saving = CompletableFuture.completedFuture(null);

    /** The profile of the universe that was last saved, which is charged for the time spent waiting. */
    private Profile profile = new Profile();

    private boolean closed;

    private SnapshotWriter(PatternDestination destination) {
        this.destination = destination;
    }

    /**
     * Makes a writer for the {@linkplain Format#of format that a file's name asks for}. The name and the folder are
     * checked now, so that no run is wasted on them. A named pipe is opened once, and receives every snapshot.
     *
     * @param file the file, whose name may contain {@link #GENERATION}
     * @param warnings receives what the format does not keep, for the first snapshot that loses anything. It may be
     *     called on another thread.
     * @throws IOException if the file cannot be written
     * @throws IllegalArgumentException if the name asks for no known format, or a folder has {@link #GENERATION} in it
     */
    public static SnapshotWriter to(Path file, Consumer<String> warnings) throws IOException {
        return new SnapshotWriter(PatternDestination.file(file, warnings));
    }

    /**
     * Makes a writer that sends one snapshot after another to a stream, which it leaves open.
     *
     * @param streamName what errors call the stream
     */
    public static SnapshotWriter to(OutputStream stream, String streamName, Format format) {
        return new SnapshotWriter(PatternDestination.stream(stream, streamName, format));
    }

    /**
     * Checks before a run that the format suits its rule, as {@link Format#checkCanHold} does.
     *
     * @throws IOException if it does not
     */
    public void checkCanHold(Rule rule) throws IOException {
        destination.format().checkCanHold(rule);
    }

    /**
     * Starts to save the universe's current generation, and returns so that the universe can be advanced meanwhile. If
     * the previous save is still in progress, this first waits for it.
     *
     * @throws IOException if the previous save could not be written
     * @throws CompletionException if the previous save failed in another way
     */
    public void save(Universe universe) throws IOException {
        requireOpen();
        profile = universe.profile();
        awaitSave();
        saving = universe.snapshotAsync().thenAcceptAsync(this::writeSnapshot, Workers::inBackground);
    }

    /**
     * Works as {@link #save} does, but never holds a run up for a checkpoint, which is a regular file without
     * {@link #GENERATION} in its name. If the previous checkpoint is still being written, this one is skipped. So save the
     * last generation with another method.
     */
    public void saveUnlessBusy(Universe universe) throws IOException {
        if (saving.isDone() || !destination.overwrites()) {
            save(universe);
        }
    }

    /**
     * Saves the universe's current generation, closes the universe, and returns when the snapshot is written. The
     * universe is closed before the writing starts, because writing may need the memory that a full engine holds.
     *
     * @throws IOException if this save or the previous one could not be written
     */
    public void saveAndClose(Universe universe) throws IOException {
        requireOpen();
        profile = universe.profile();
        awaitSave();
        Pattern last = universe.snapshot();
        universe.close();
        try {
            writeSnapshot(last);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /**
     * Writes a pattern now, after any save that is in progress. Since the caller still has the pattern, no other format
     * is tried.
     *
     * @throws IOException also if the format cannot hold the pattern
     */
    public void write(Pattern pattern) throws IOException {
        requireOpen();
        awaitSave();
        destination.write(pattern);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the writer is closed");
        }
    }

    private void writeSnapshot(Pattern pattern) {
        profile.run(Phase.WRITE, () -> {
            try {
                destination.writeOrFallBack(pattern);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Waits for the save that is in progress. If it failed, its exception is thrown by this call and no later one. */
    private void awaitSave() throws IOException {
        CompletableFuture<?> earlier = saving;
        saving = CompletableFuture.completedFuture(null);
        try {
            profile.run(Phase.WAITING, earlier::join);
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw failure.getCause();
            }
            throw e;
        }
    }

    /**
     * Waits for the save that is in progress, and closes a named pipe.
     *
     * @throws IOException if that save could not be written
     */
    @Override
    public void close() throws IOException {
        closed = true;
        try (destination) {
            awaitSave();
        }
    }
}
