package dev.lockstep.life;

import dev.lockstep.io.OutputFile;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A census file that is open for adding soups to it. It saves checkpoints, so that a run can be resumed after it was stopped
 * or killed. It is locked until it is closed, because two writers would overwrite each other's soups. One thread uses it at
 * a time.
 *
 * {@snippet :
 * try (var file = CensusFile.open(Path.of("mine.census"));
 *         var search = SoupSearch.of(Rule.LIFE, "C1", SoupSearchOptions.DEFAULT)) {
 *     Census census = file.resume(search, new SoupRange("k_mine", 0, 1_000_000), Monitor.NONE);
 * }
 * }
 */
public final class CensusFile implements Closeable {
    /** Says that counting has ended, but its result could not be saved. The file still has the last checkpoint. */
    public static final class NotSavedException extends IOException {
        private static final long serialVersionUID = 1L;

        private final transient Census census;

        private NotSavedException(Census census, IOException cause) {
            super(cause.getMessage(), cause);
            this.census = census;
        }

        /** The census that should have been saved, which can be written somewhere else. */
        public Census census() {
            return census;
        }
    }

    private final Path path;
    private final Profile profile;
    private final CensusFileLock lock;

    /** What was last read or written. The lock keeps it up to date. */
    private @Nullable Census content;

    private CensusFile(Path path, Profile profile, CensusFileLock lock) {
        this.path = path;
        this.profile = profile;
        this.lock = lock;
    }

    /**
     * Locks a census file, which need not exist yet. It is gzipped if its name ends in {@code .gz}.
     *
     * @throws IOException if it is locked already, cannot be written, or is a pipe or a device
     */
    public static CensusFile open(Path path) throws IOException {
        return open(path, new Profile());
    }

    /** As {@link #open(Path)}, and adds the time spent in saving to a profile. */
    public static CensusFile open(Path path, Profile profile) throws IOException {
        if (OutputFile.isStream(path)) {
            throw new IOException("a census is saved again and again, so it needs a file and not " + path);
        }
        return new CensusFile(path, profile, CensusFileLock.acquire(path));
    }

    /**
     * The census in the file, or nothing if the file is missing or empty.
     *
     * @throws IOException also if the file is not a census, or is damaged
     */
    public Optional<Census> read() throws IOException {
        if (!lock.isHeld()) {
            throw new IllegalStateException(path + " is closed");
        }
        if (content == null && Files.exists(path) && Files.size(path) > 0) {
            content = Census.read(path);
        }
        return Optional.ofNullable(content);
    }

    /**
     * The parts of a range that {@link #resume} would count, because the file lacks them.
     *
     * @throws IOException also if the file has another rule or symmetry than the search, or has some of these soups
     *     under another root
     */
    public List<SoupRange> missing(SoupSearch search, SoupRange range) throws IOException {
        return missing(savedOrEmpty(search), range);
    }

    /**
     * Counts the soups of a range that the file lacks, and adds them to it. The file is saved after about a second, then about
     * every ten seconds, and at the end. If the monitor cancels, the soups that are finished by then are saved.
     *
     * @return all that the file then holds, which includes any earlier soups outside the range
     * @throws NotSavedException if the save at the end fails
     * @throws IOException if a checkpoint cannot be saved, or as {@link #missing(SoupSearch, SoupRange)} does
     */
    public Census resume(SoupSearch search, SoupRange range, Monitor monitor) throws IOException {
        Census census = savedOrEmpty(search);
        List<SoupRange> parts = missing(census, range);
        search.resumeFrom(census, range.root());
        long before = census.soups();
        long total = parts.stream().mapToLong(SoupRange::count).sum();
        try {
            for (SoupRange part : parts) {
                Census earlier = census;
                Monitor partMonitor = monitor.forPart(earlier.soups() - before, part.count(), total);
                census = earlier.merge(search.count(part, partMonitor, soFar -> save(earlier.merge(soFar))));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        try {
            save(census);
        } catch (UncheckedIOException e) {
            throw new NotSavedException(census, Objects.requireNonNull(e.getCause()));
        }
        return census;
    }

    /**
     * Replaces the census in this file with the {@linkplain Census#readAll sum} of some files, of which this may be one. The
     * old census may have taken days to count, so the sum must have all its soups.
     *
     * @return the sum
     * @throws IOException also if the files cannot be merged, or soups would be lost. This file is then unchanged.
     */
    public Census replaceWithSum(List<Path> files) throws IOException {
        Census sum = Census.readAll(files);
        Optional<Census> old = read();
        if (old.isPresent() && !includes(sum, old.get())) {
            throw new IOException(
                    path + " holds soups that the sum lacks: name it among the files to merge, or save to another");
        }
        try {
            save(sum);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return sum;
    }

    private boolean includes(Census sum, Census old) throws IOException {
        try {
            return sum.rule().equals(old.rule())
                    && sum.symmetry().equals(old.symmetry())
                    && old.ranges().stream()
                            .allMatch(range -> sum.missing(range).isEmpty());
        } catch (IllegalArgumentException e) {
            throw new IOException(path + ": " + e.getMessage(), e);
        }
    }

    /** The census to add to. Merging it with an empty one of the search checks that their rules and symmetries agree. */
    private Census savedOrEmpty(SoupSearch search) throws IOException {
        Optional<Census> saved = read();
        Census empty = search.count(new SoupRange("", 0, 0));
        try {
            return saved.map(census -> census.merge(empty)).orElse(empty);
        } catch (IllegalArgumentException e) {
            throw new IOException(path + " holds another census: " + e.getMessage(), e);
        }
    }

    private List<SoupRange> missing(Census saved, SoupRange range) throws IOException {
        try {
            return saved.missing(range);
        } catch (IllegalArgumentException e) {
            throw new IOException(path + " cannot take these soups: " + e.getMessage(), e);
        }
    }

    /** Writes the file. It throws {@link UncheckedIOException}, since checkpoints call it from a callback. */
    private void save(Census census) {
        profile.run(Profile.Phase.WRITE, () -> {
            try {
                census.write(path);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        content = census;
    }

    /** Releases the lock. */
    @Override
    public void close() throws IOException {
        lock.close();
    }
}
