package dev.lockstep.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * An empty file that is deleted when it is closed, or else when the JVM exits, as it does after Ctrl-C. Only a process that
 * is killed outright leaves one behind.
 */
public final class TemporaryFile implements Closeable {
    private final Path path;

    private TemporaryFile(Path folder, FileAttribute<?>... attributes) throws IOException {
        path = Files.createTempFile(folder, ".lockstep-", ".tmp", attributes);
        if (path.getFileSystem().equals(FileSystems.getDefault())) {
            path.toFile().deleteOnExit();
        }
    }

    /** Creates one with the permissions that any new file in the folder gets, so that it can be renamed to a new file. */
    static TemporaryFile in(Path folder) throws IOException {
        // The system applies the umask to these permissions.
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new TemporaryFile(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-rw-rw-")))
                : new TemporaryFile(folder);
    }

    /** Creates one that only its owner can read, which is the JDK's default. */
    static TemporaryFile privateIn(Path folder) throws IOException {
        return new TemporaryFile(folder);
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
        Files.deleteIfExists(path);
    }
}
