package dev.lockstep.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.life.PatternEntry;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells scenes and tables of particles from Life's files, so that each gets the errors of its own reader. */
enum UploadKind {
    LIFE,
    SCENE,
    PARTICLES;

    /** The first lines that are not comments are within this many bytes. */
    private static final int HEAD_BYTES = 1 << 16;

    /** Matches a table's name or a key's value. An RLE header has the key x, and a forum's tag is no table. */
    private static final Pattern TOML = Pattern.compile(
            "(?i)\\[\\[?+\\h*+(?!code|quote|m2)[\\w.]++\\h*+]]?+\\h*+(#.*)?|(?![xy]\\h*+=|rule\\b)[\\w.]++\\h*+=.*");

    /** Matches a row of numbers. Two with only a tab between them could be Life 1.06. */
    private static final Pattern NUMBERS = Pattern.compile("(?=.*[0-9])(?=.*[,;]|.*\\t.*\\t)[-+.0-9eE\" ,;\\t]++");

    /** Matches titles with separators between them, one of which is a coordinate. */
    private static final Pattern TITLES =
            Pattern.compile("(?i)(?=.*[,;\\t])(?!.*=)(.*[,;\\t])?[\" ]*+v?[xyz][\" ]*+([,;\\t].*)?");

    static UploadKind of(byte[] file, String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        if (lowerCase.endsWith(".toml")) {
            return SCENE;
        }
        if (lowerCase.endsWith(".csv") || lowerCase.endsWith(".tsv")) {
            return PARTICLES;
        }
        if (PatternEntry.isPatternFileName(name) || PatternFiles.isRuleFileName(name)) {
            return LIFE;
        }
        List<String> lines = new String(file, 0, Math.min(file.length, HEAD_BYTES), UTF_8)
                .replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith("!"))
                .limit(2)
                .toList();
        if (lines.isEmpty()) {
            return LIFE;
        }
        if (TOML.matcher(lines.getFirst()).matches()) {
            return SCENE;
        }
        return TITLES.matcher(lines.getFirst()).matches()
                        || NUMBERS.matcher(lines.getLast()).matches()
                ? PARTICLES
                : LIFE;
    }
}
