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
 * Replaces the content of a regular file, and keeps its owner, group, mode, access control list and hard links.
 *
 * <p>The content is first written in full to a temporary file in the same folder, which is never more readable than the
 * target. The temporary file is then renamed over the target. Renaming would lose the target's other hard links, and an
 * owner or group that this user may not assign, so in those cases the content is copied into the target instead.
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
                // An interrupt would close a channel in the middle of the copy. It does not close a RandomAccessFile.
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
                // The group is set first. Otherwise the new permissions would apply to the wrong group for a moment.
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
     * Copies a POSIX access control list, which Java cannot see. If the list were lost, its mask would become the
     * group's permissions. GNU cp copies it together with the extended attributes. Any other cp refuses these options
     * and changes nothing.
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
     * Copies a temporary file's content into the target. The temporary file is first renamed so that nothing deletes it
     * automatically. If the copy is interrupted, the whole new content then survives there.
     */
    static void overwrite(RandomAccessFile file, Path temporary) throws IOException {
        long size = Files.size(temporary);
        long shared = Math.min(file.length(), size);
        Path spare = Files.createTempFile(temporary.toAbsolutePath().getParent(), "lockstep-", ".new");
        Files.move(temporary, spare, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        try {
            // The part beyond the old end is written first, so that a full disk is noticed while the old content is
            // still intact.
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
