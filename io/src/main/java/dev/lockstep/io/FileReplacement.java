package dev.lockstep.io;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Objects;

/**
 * Gives a regular file new content, and keeps the rest of what it is: owner, group, mode, access control list and links.
 *
 * <p>The content is first written in full to a temporary file beside it, which nobody can read who cannot read the file.
 * That is then renamed over the file. A renamed file would lose the other hard links, and an owner or group that this user
 * may not give, so in those cases the content is copied into the file.
 */
final class FileReplacement {
    private static final int BUFFER_BYTES = 1 << 16;

    private FileReplacement() {}

    static void write(Path target, OutputFile.Content content) throws IOException {
        Path folder = Objects.requireNonNull(target.getParent());
        boolean exists = Files.exists(target);
        try (var temporaryFile = exists ? TemporaryFile.privateIn(folder) : TemporaryFile.in(folder)) {
            Path temporary = temporaryFile.path();
            boolean renames;
            try (var out = Files.newOutputStream(temporary, WRITE)) {
                renames = !exists || (!hasOtherLinks(target) && copyAccess(target, temporary));
                content.writeTo(out);
            }

            if (renames) {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            } else {
                // Unlike a channel, this is not closed in mid-write by an interrupt.
                try (var file = new RandomAccessFile(target.toFile(), "rw")) {
                    overwrite(file, temporary);
                }
            }
        }
    }

    private static boolean hasOtherLinks(Path file) throws IOException {
        return file.getFileSystem().supportedFileAttributeViews().contains("unix")
                && (Integer) Files.getAttribute(file, "unix:nlink") > 1;
    }

    /** Gives an empty file the owner, group and permissions of another. Returns false if the system forbids that. */
    private static boolean copyAccess(Path from, Path to) {
        try {
            var posix = Files.getFileAttributeView(to, PosixFileAttributeView.class);
            var windows = Files.getFileAttributeView(to, AclFileAttributeView.class);
            if (!Files.getOwner(from).equals(Files.getOwner(to))) {
                Files.setOwner(to, Files.getOwner(from));
            }
            if (posix != null) {
                // The group comes before the permissions, which would else apply to another group for a moment.
                PosixFileAttributes wanted = Files.readAttributes(from, PosixFileAttributes.class);
                if (!wanted.group().equals(posix.readAttributes().group())) {
                    posix.setGroup(wanted.group());
                }
                copyLinuxAcl(from, to);
                if (!wanted.permissions().equals(posix.readAttributes().permissions())) {
                    posix.setPermissions(wanted.permissions());
                }
            } else if (windows != null) {
                windows.setAcl(Files.getFileAttributeView(from, AclFileAttributeView.class)
                        .getAcl());
            }
            return true;
        } catch (IOException forbidden) {
            return false;
        }
    }

    /**
     * Java cannot see a POSIX access control list, and without it the list's mask would become the group's permissions. GNU
     * cp copies it, with the extended attributes. Another cp refuses these options, and changes nothing.
     */
    private static void copyLinuxAcl(Path from, Path to) {
        if (!"Linux".equals(System.getProperty("os.name"))) {
            return;
        }
        try {
            new ProcessBuilder("/bin/cp", "--attributes-only", "--preserve=mode,xattr", from.toString(), to.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        } catch (IOException noCp) {
            // The owner, group and mode are kept all the same.
        }
    }

    /**
     * Copies a temporary file into another. It is first given a name that nothing cleans up, so that whole content is left
     * if the copy breaks off.
     */
    static void overwrite(RandomAccessFile file, Path temporary) throws IOException {
        long size = Files.size(temporary);
        long shared = Math.min(file.length(), size);
        Path spare = Files.createTempFile(temporary.toAbsolutePath().getParent(), "lockstep-", ".new");
        Files.move(temporary, spare, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        try {
            // What lies past the file's end goes first, so that a full disk is found while the old content is whole.
            copy(spare, file, shared, size);
        } catch (IOException e) {
            file.setLength(shared);
            Files.delete(spare);
            throw e;
        }
        try {
            copy(spare, file, 0, shared);
            file.setLength(size);
        } catch (IOException e) {
            throw new IOException(
                    FailureMessages.of(e) + "; it is partly overwritten, and the new content is in " + spare, e);
        }
        Files.delete(spare);
    }

    private static void copy(Path source, RandomAccessFile file, long from, long to) throws IOException {
        if (from == to) {
            return;
        }
        try (InputStream in = Files.newInputStream(source, READ)) {
            in.skipNBytes(from);
            file.seek(from);
            for (long at = from; at < to; at += BUFFER_BYTES) {
                file.write(in.readNBytes((int) Math.min(BUFFER_BYTES, to - at)));
            }
        }
    }
}
