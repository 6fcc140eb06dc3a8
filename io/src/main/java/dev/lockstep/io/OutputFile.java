package dev.lockstep.io;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Writes a file whole or not at all: the bytes go to a temporary file beside it, which is then renamed. */
public final class OutputFile {
    /** As in Linux. */
    private static final int MAX_LINKS = 40;

    /** Makes a file's bytes. It must do its own buffering, and leave the stream open. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFile() {}

    /** Fails now if {@link #write} could not even start, so that a long job does not end with nowhere to go. */
    public static void checkWritable(Path file) throws IOException {
        try {
            checkedTarget(file);
        } catch (IOException e) {
            throw explain(file, e);
        }
    }

    /**
     * Creates or replaces a file, gzipped if its name ends in {@code .gz}. An earlier file keeps its permissions, and a
     * symbolic link is followed. A pipe or a device such as {@code /dev/stdout} is written directly.
     */
    public static void write(Path file, Content content) throws IOException {
        Content bytes = isGzipName(file) ? out -> gzip(content, out) : content;
        try {
            Path target = checkedTarget(file);
            if (target.toString().equals("/dev/stdout")) {
                // Opened afresh, a redirected stdout would have a second position, and the two would write over each
                // other.
                bytes.writeTo(new FileOutputStream(FileDescriptor.out));
            } else if (isStream(target)) {
                try (var out = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
                    bytes.writeTo(out);
                }
            } else {
                replace(target, bytes);
            }
        } catch (IOException e) {
            throw explain(file, e);
        }
    }

    /** The extension of a file's name in lower case, without its dot and ignoring a final {@code .gz}; or "". */
    public static String extension(Path file) {
        String name = lowerCaseName(file);
        String plain = isGzipName(file) ? name.substring(0, name.length() - ".gz".length()) : name;
        int dot = plain.lastIndexOf('.');
        return dot < 0 ? "" : plain.substring(dot + 1);
    }

    /** Whether a path is a pipe, a device or an open descriptor, and so cannot be replaced by renaming. */
    public static boolean isStream(Path file) {
        return isDescriptor(file) || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
    }

    private static boolean isDescriptor(Path file) {
        String path = file.toAbsolutePath().normalize().toString();
        return path.startsWith("/dev/std") || path.startsWith("/dev/fd/") || path.startsWith("/proc/self/fd/");
    }

    private static boolean isGzipName(Path file) {
        return lowerCaseName(file).endsWith(".gz");
    }

    private static String lowerCaseName(Path file) {
        return Objects.toString(file.getFileName(), "").toLowerCase(Locale.ROOT);
    }

    private static Path checkedTarget(Path file) throws IOException {
        // Links are followed one by one, because the last may point to a file that is yet to be made.
        Path target = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target) && !isDescriptor(target); links++) {
            if (links == MAX_LINKS) {
                throw new IOException("its symbolic links form a loop");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        Path folder = target.getParent();
        if (folder == null || Files.isDirectory(target)) {
            throw new IOException("it is a folder");
        }
        if (!Files.isDirectory(folder)) {
            throw new IOException("there is no folder " + folder);
        }
        if (Files.exists(target) && !isDescriptor(target) && !Files.isWritable(target)) {
            throw new IOException("it is read-only");
        }
        if (!isStream(target) && !Files.isWritable(folder)) {
            throw new IOException("the folder " + folder + " is read-only");
        }
        return target;
    }

    private static void replace(Path target, Content content) throws IOException {
        // Files.createTempFile would make the file private, and takes a tenth of a small job to seed its generator.
        Path temporary = target.resolveSibling(
                ".lockstep-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        if (temporary.getFileSystem().equals(FileSystems.getDefault())) {
            // The finally block does not run if the JVM is told to stop meanwhile.
            temporary.toFile().deleteOnExit();
        }
        try {
            try (var out = Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW)) {
                var view = Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
                if (view != null && Files.exists(target)) {
                    var permissions = Files.getPosixFilePermissions(target);
                    if (!permissions.equals(view.readAttributes().permissions())) {
                        view.setPermissions(permissions);
                    }
                }
                content.writeTo(out);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static void gzip(Content content, OutputStream out) throws IOException {
        var packer = new Packer(out);
        try {
            content.writeTo(packer);
            packer.finish();
        } finally {
            packer.release();
        }
    }

    private static final class Packer extends GZIPOutputStream {
        Packer(OutputStream out) throws IOException {
            super(out, 1 << 16);
            // On the few distinct characters of a pattern, the default level's search is several times slower.
            def.setLevel(Deflater.BEST_SPEED);
        }

        void release() {
            def.end();
        }
    }

    private static IOException explain(Path file, IOException failure) {
        return new IOException("cannot write " + file + ": " + Reasons.of(failure), failure);
    }
}
