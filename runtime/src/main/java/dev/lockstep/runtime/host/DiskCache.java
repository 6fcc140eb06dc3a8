package dev.lockstep.runtime.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/**
 * Caches results that are slow to compute, such as compiled kernels, in a folder that several processes may share.
 *
 * <p>An entry's file is named by the SHA-256 of its key. It holds a 4-byte tag with the format's version, the CRC-32C
 * of the content, and the content. An entry is renamed into place, so no reader sees half of one. A damaged entry, or a
 * folder that cannot be written, costs only the time to compute the content again.
 */
public final class DiskCache {
    private static final int TAG = 'L' << 24 | 'S' << 16 | 'C' << 8 | '1';
    private static final int HEADER_BYTES = 8;

    private final Path folder;

    public DiskCache(Path folder) {
        this.folder = folder;
    }

    /** The cache for one kind of content, under {@link #root}. */
    public static DiskCache of(String kind) {
        return new DiskCache(root().resolve(kind));
    }

    /** {@code LOCKSTEP_CACHE} if it is set, else "lockstep" in the user's cache folder. */
    public static Path root() {
        boolean windows =
                System.getProperty("os.name", "").toLowerCase(Locale.ROOT).startsWith("windows");
        return variable("LOCKSTEP_CACHE")
                .orElseGet(() -> variable(windows ? "LOCALAPPDATA" : "XDG_CACHE_HOME")
                        .orElseGet(() ->
                                variable("HOME").orElseGet(DiskCache::home).resolve(".cache"))
                        .resolve("lockstep"));
    }

    /**
     * Returns the user's home folder. For a user with no account, Java reports "?". This then returns the null device,
     * below which no file can be created, so that nothing is cached.
     */
    private static Path home() {
        Path home = Path.of(System.getProperty("user.home", ""));
        return home.isAbsolute() ? home : Path.of("/dev/null");
    }

    /** Whether files can be created in a folder. The folder is created if necessary. */
    public static boolean canWrite(Path folder) {
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(folder), "probe", ""));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }

    /** Returns the content stored under the key. If there is none, it is computed and stored first. */
    public byte[] get(List<String> key, Supplier<byte[]> maker) {
        Path file = folder.resolve(name(key));
        return read(file).orElseGet(() -> {
            byte[] content = maker.get();
            write(file, content);
            return content;
        });
    }

    private static String name(List<String> key) {
        try {
            var hash = MessageDigest.getInstance("SHA-256");
            for (String part : key) {
                hash.update((part.length() + ":" + part).getBytes(UTF_8));
            }
            return HexFormat.of().formatHex(hash.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    private static Optional<byte[]> read(Path file) {
        try {
            byte[] entry = Files.readAllBytes(file);
            if (entry.length < HEADER_BYTES) {
                return Optional.empty();
            }
            byte[] content = Arrays.copyOfRange(entry, HEADER_BYTES, entry.length);
            return Arrays.equals(entry, entryFor(content)) ? Optional.of(content) : Optional.empty();
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    private void write(Path file, byte[] content) {
        try {
            Files.createDirectories(folder);
            Path partial = Files.createTempFile(folder, "entry", ".partial");
            try {
                Files.write(partial, entryFor(content));
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            System.getLogger(DiskCache.class.getName()).log(System.Logger.Level.DEBUG, "cannot cache " + file, e);
        }
    }

    private static byte[] entryFor(byte[] content) {
        var checksum = new CRC32C();
        checksum.update(content);
        return ByteBuffer.allocate(HEADER_BYTES + content.length)
                .putInt(TAG)
                .putInt((int) checksum.getValue())
                .put(content)
                .array();
    }
}
