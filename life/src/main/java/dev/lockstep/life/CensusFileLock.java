package dev.lockstep.life;

import dev.lockstep.io.OutputFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The lock that keeps other processes from writing a {@link CensusFile}. Each save replaces the census file, so the lock is
 * held on a hidden file beside it. The operating system releases the lock if the process is killed.
 *
 * <p>The holder deletes the lock file when it is done. Another process may have opened that file just before, and would then
 * lock a file that nobody else can see. So the holder also writes a byte to it, and a lock file that is not empty does not count.
 */
final class CensusFileLock implements Closeable {
    private static final int MAX_ATTEMPTS = 10;

    /**
     * The lock files that this process holds. Closing any channel to a file releases all of a process's locks on it, so a second
     * request must be refused without opening the file.
     */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path lockFile;
    private final FileChannel channel;

    private CensusFileLock(Path lockFile, FileChannel channel) {
        this.lockFile = lockFile;
        this.channel = channel;
    }

    /** Locks a census file without waiting, or throws if it is locked or cannot be written. */
    static CensusFileLock acquire(Path file) throws IOException {
        Path target = OutputFile.checkWritable(file);
        Path lockFile =
                target.toAbsolutePath().resolveSibling(".").toRealPath().resolve("." + target.getFileName() + ".lock");
        FileChannel channel = null;
        if (HELD.add(lockFile)) {
            try {
                channel = openLocked(lockFile);
            } finally {
                if (channel == null) {
                    HELD.remove(lockFile);
                }
            }
        }
        if (channel == null) {
            throw new IOException(file + " is being written by another census, which holds " + lockFile.getFileName()
                    + ": use another file, and merge the two afterwards");
        }
        return new CensusFileLock(lockFile, channel);
    }

    /** Returns null if another process holds the lock. */
    private static @Nullable FileChannel openLocked(Path lockFile) throws IOException {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            var channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!tryLock(channel)) {
                channel.close();
                break;
            }
            if (channel.size() == 0) {
                return channel;
            }
            channel.close();
        }
        return null;
    }

    /** Returns false if somebody else holds the lock. */
    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        } catch (IOException e) {
            // Some network file systems have no locks. A census must still run there.
            return true;
        }
    }

    boolean isHeld() {
        return channel.isOpen();
    }

    @Override
    public void close() throws IOException {
        if (!isHeld()) {
            // A lock file of that name may belong to another process by now.
            return;
        }
        try (channel) {
            Files.deleteIfExists(lockFile);
            try {
                channel.write(ByteBuffer.allocate(1));
            } catch (IOException diskFull) {
                // The next process cannot save on a full disk either, so it can do no harm.
            }
        } finally {
            HELD.remove(lockFile);
        }
    }
}
