package dev.lockstep.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * An empty file that is deleted when it is closed, or else when the JVM exits, as it does after Ctrl-C. Only a process that
 * is killed outright leaves one behind.
 */
public final class TemporaryFile implements Closeable {
    /** The JVM remembers for ever each path that it is to delete at its exit, so the names of closed files are used again. */
    private static final Queue<String> FREE_NAMES = new ConcurrentLinkedQueue<>();

    private final Path path;
    private boolean closed;

    private TemporaryFile(Path folder, FileAttribute<?>... attributes) throws IOException {
        path = create(folder, attributes);
        if (path.getFileSystem().equals(FileSystems.getDefault())) {
            path.toFile().deleteOnExit();
        }
    }

    private static Path create(Path folder, FileAttribute<?>... attributes) throws IOException {
        String name = FREE_NAMES.poll();
        try {
            if (name != null) {
                return Files.createFile(folder.resolve(name), attributes);
            }
        } catch (FileAlreadyExistsException taken) {
            // Somebody else has made a file of that name since, so take a new name.
        }
        return Files.createTempFile(folder, ".lockstep-", ".tmp", attributes);
    }

    /** The POSIX permissions to create a file with, where the file system has them. The system applies the umask to them. */
    private static FileAttribute<?>[] permissions(Path folder, String mode) {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    /** Creates one with the permissions that any new file in the folder gets, so that it can be renamed to a new file. */
    static TemporaryFile in(Path folder) throws IOException {
        return new TemporaryFile(folder, permissions(folder, "rw-rw-rw-"));
    }

    /** Creates one that only its owner can read. */
    static TemporaryFile privateIn(Path folder) throws IOException {
        return new TemporaryFile(folder, permissions(folder, "rw-------"));
    }

    /** Creates one in the system's temporary folder. Only its owner can read it. */
    public static TemporaryFile scratch() throws IOException {
        Path folder = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        try {
            return privateIn(folder);
        } catch (IOException e) {
            throw new IOException("the temporary folder " + folder + " cannot be used: " + FailureMessages.of(e), e);
        }
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            Files.deleteIfExists(path);
            FREE_NAMES.add(String.valueOf(path.getFileName()));
        }
    }
}
