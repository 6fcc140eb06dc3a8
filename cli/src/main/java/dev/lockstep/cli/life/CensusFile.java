package dev.lockstep.cli.life;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.io.OutputFile;
import dev.lockstep.life.Census;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** The file of {@code -o}, which one process has at a time: two that added to it would overwrite each other's soups. */
final class CensusFile implements AutoCloseable {
    private static final int MOST_TRIALS = 10;

    private final Path file;
    private final Path lockFile;
    private final FileChannel lock;

    CensusFile(Path file) throws IOException {
        if (file.toString().equals("-") || OutputFile.isStream(file)) {
            throw new UsageException("a census is saved again and again, so -o needs a file and not " + file
                    + ": for a pipe, use --json");
        }
        this.file = file;
        Path real = OutputFile.checkWritable(file);
        lockFile = real.resolveSibling("." + real.getFileName() + ".lock");
        lock = takeLock();
    }

    /** A lock file that is not empty was removed by its last holder after it was opened here, and keeps nobody out. */
    private FileChannel takeLock() throws IOException {
        for (int trial = 0; trial < MOST_TRIALS; trial++) {
            var channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (isLockedByAnother(channel)) {
                channel.close();
                break;
            }
            if (channel.size() == 0) {
                return channel;
            }
            channel.close();
        }
        throw new UsageException(file + " is being written by another census, which holds " + lockFile.getFileName()
                + ": use another file, and merge the two afterwards");
    }

    private static boolean isLockedByAnother(FileChannel lock) {
        try {
            return lock.tryLock() == null;
        } catch (OverlappingFileLockException e) {
            return true;
        } catch (IOException someNetworkFileSystemsHaveNoLocks) {
            return false;
        }
    }

    /** What the file holds, if it is there and not empty. */
    Optional<Census> read() throws IOException {
        return Files.exists(file) && Files.size(file) > 0 ? Optional.of(Census.read(file)) : Optional.empty();
    }

    void write(Census census) {
        try {
            census.write(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return file.toString();
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            Files.deleteIfExists(lockFile);
            try {
                lock.write(ByteBuffer.allocate(1));
            } catch (IOException full) {
                // Whoever comes next cannot save either.
            }
        }
    }
}
