package dev.lockstep.cli.life;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.io.OutputFile;
import dev.lockstep.life.Census;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** The file of {@code -o}, which one process has at a time: two that added to it would overwrite each other's soups. */
final class CensusFile implements AutoCloseable {
    private final Path file;
    private final Path lockFile;
    private final FileChannel lock;

    CensusFile(Path file) throws IOException {
        if (file.toString().equals("-") || OutputFile.isStream(file)) {
            throw new UsageException("a census is saved again and again, so -o needs a file and not " + file
                    + ": for a pipe, use --json");
        }
        OutputFile.checkWritable(file);
        this.file = file;
        Path real = Files.exists(file) ? file.toRealPath() : file;
        lockFile = real.resolveSibling("." + real.getFileName() + ".lock");
        lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (isLockedByAnother()) {
            lock.close();
            throw new UsageException(
                    file + " is being written by another census: use another file, and merge the two afterwards");
        }
    }

    private boolean isLockedByAnother() {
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
        }
    }
}
