package dev.lockstep.life.rule.file;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.RuleException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The rule files of one folder. A rule's name is compared with the names in the folder's listing, and is never made into a
 * path, so it cannot lead out of the folder.
 */
final class RuleFolder {
    private static final String RULE = ".rule";
    private static final String TABLE = ".table";
    private static final String TREE = ".tree";
    private static final String COLOURS = ".colors";

    /** A rule's text, and its name as the file spells it. */
    record Found(String name, Path file, RuleText text) {}

    private final Path folder;
    private final List<Path> files = new ArrayList<>();

    /** The files that may be rules under a name that a browser or an editor has changed. */
    private final List<Path> others = new ArrayList<>();

    private boolean readable = true;

    RuleFolder(Path folder) {
        this.folder = folder;
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            for (Path file : listing) {
                String name = file.getFileName().toString();
                if (name.endsWith(RULE) || name.endsWith(TABLE) || name.endsWith(TREE) || name.endsWith(COLOURS)) {
                    files.add(file);
                } else if (name.toLowerCase(Locale.ROOT).contains(RULE) || name.endsWith(".txt")) {
                    others.add(file);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            readable = false;
        }
        Collections.sort(files);
    }

    /** Returns the names of the rules here. */
    List<String> names() {
        return files.stream().map(RuleFolder::stem).toList();
    }

    /** Returns a file that was probably meant to be this rule, such as {@code Name.rule.txt} or {@code Name (1).rule}. */
    Optional<Path> misnamed(String name) {
        Pattern meant = Pattern.compile("(?i)" + Pattern.quote(name) + "( ?\\([0-9]++\\))?(\\.rule|\\.txt)++");
        return Stream.concat(files.stream(), others.stream())
                .filter(file -> meant.matcher(file.getFileName().toString()).matches())
                .filter(file -> !file.toString().endsWith(RULE) || !stem(file).equalsIgnoreCase(name))
                .min(Path::compareTo);
    }

    /** Reads the rule of a name. An old file supplies what a {@code .rule} file of that name lacks. */
    Optional<Found> find(String name, boolean ignoreCase) {
        Optional<String> spelling = names().stream()
                .filter(stem -> ignoreCase ? stem.equalsIgnoreCase(name) : stem.equals(name))
                .findFirst();
        if (spelling.isEmpty()) {
            return Optional.empty();
        }
        var text = new RuleText();
        List<Path> read = new ArrayList<>();
        for (String extension : List.of(RULE, TABLE, TREE, COLOURS)) {
            boolean needed = extension.equals(COLOURS) ? !text.has(RuleText.COLOURS) : !text.hasTransitions();
            Optional<Path> file = files.stream()
                    .filter(listed -> listed.getFileName().toString().equals(spelling.get() + extension))
                    .filter(Files::isRegularFile)
                    .findFirst();
            if (needed && file.isPresent()) {
                read.add(file.get());
                text = add(text, file.get(), extension);
            }
        }
        return read.isEmpty() ? Optional.empty() : Optional.of(new Found(spelling.get(), read.getFirst(), text));
    }

    private static RuleText add(RuleText text, Path file, String extension) {
        try (var input = TextInput.open(file)) {
            return add(text, input, extension);
        } catch (IOException e) {
            throw new RuleException(e);
        }
    }

    private static RuleText add(RuleText text, TextInput input, String extension) throws IOException {
        switch (extension) {
            case TABLE -> text.addSection(RuleText.TABLE, input);
            case TREE -> text.addSection(RuleText.TREE, input);
            case COLOURS -> text.addSection(RuleText.COLOURS, input);
            default -> {
                return RuleText.read(input);
            }
        }
        return text;
    }

    /** Reads a file that lies in no folder. Its name gives its kind, and also the rule's name if no line does. */
    static RuleText readLoose(TextInput input) throws IOException {
        String file = input.name()
                .substring(Math.max(input.name().lastIndexOf('/'), input.name().lastIndexOf('\\')) + 1);
        for (String extension : List.of(RULE, TABLE, TREE)) {
            if (file.toLowerCase(Locale.ROOT).endsWith(extension)) {
                RuleText text = add(new RuleText(), input, extension);
                text.nameIfUnnamed(input.name(), file.substring(0, file.length() - extension.length()));
                return text;
            }
        }
        return RuleText.read(input);
    }

    private static String stem(Path file) {
        String name = file.getFileName().toString();
        return name.substring(0, name.lastIndexOf('.'));
    }

    /** Returns the folder's name for a message. */
    @Override
    public String toString() {
        Path whole = folder.toAbsolutePath().normalize();
        return readable ? whole.toString() : whole + (Files.exists(folder) ? " (unreadable)" : " (no such folder)");
    }
}
