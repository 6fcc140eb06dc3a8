package dev.lockstep.viewer;

import dev.lockstep.life.PatternEntry;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The folder of patterns that the library offers. A page's name for a file is only compared with the listing, and a link that
 * leads out of the folder is not listed. Any thread may use this.
 */
final class PatternFolder {
    /** The listing stops after this many files and folders of any kind. */
    private static final int MAX_ENTRIES = 100_000;

    private final Path root;
    private volatile SortedMap<String, Path> listed = new TreeMap<>();

    PatternFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + " is not a folder");
        }
        root = folder.toRealPath();
    }

    String name() {
        return String.valueOf(Objects.requireNonNullElse(root.getFileName(), root));
    }

    /** Reads the folder again, and returns the paths of its patterns within it. */
    Message list() throws IOException {
        var lister = new Lister();
        Files.walkFileTree(root, lister);
        listed = lister.files;
        return new Message()
                .put("files", List.copyOf(lister.files.keySet()))
                .put("complete", lister.entries <= MAX_ENTRIES);
    }

    /** Returns the file that the listing has under a name. */
    Path find(String name) throws IOException {
        if (!listed.containsKey(name)) {
            list();
        }
        Path file = listed.get(name);
        if (file == null || !isInside(file)) {
            throw new RequestException("the library has no such file");
        }
        return file;
    }

    private boolean isInside(Path file) {
        try {
            return Files.isRegularFile(file) && file.toRealPath().startsWith(root);
        } catch (IOException gone) {
            return false;
        }
    }

    private final class Lister extends SimpleFileVisitor<Path> {
        final SortedMap<String, Path> files = new TreeMap<>();
        int entries;

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean hidden =
                    !folder.equals(root) && String.valueOf(folder.getFileName()).startsWith(".");
            return hidden ? FileVisitResult.SKIP_SUBTREE : count();
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (PatternEntry.isPatternFileName(String.valueOf(file.getFileName()))
                    && (attributes.isRegularFile() || isInside(file))) {
                files.put(root.relativize(file).toString(), file);
            }
            return count();
        }

        /** A subfolder that cannot be read is passed over. */
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            return file.equals(root) ? super.visitFileFailed(file, failure) : count();
        }

        private FileVisitResult count() {
            return ++entries > MAX_ENTRIES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
        }
    }
}
