package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.format.Apgcode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Tells a text's format from its first lines. A header settles it, even below other text. A pattern without a header
 * is known only by its characters, so there is less tolerance for what stands above it.
 */
final class FormatDetector {
    /** How many lines of prose may stand above a pattern that has no header. */
    private static final int MAX_TITLE_LINES = 3;

    enum Kind {
        RLE,
        MACROCELL,
        LIFE_105_OR_106,
        PLAINTEXT,
        MCELL,
        APGCODE
    }

    /** A format, and the line that showed it. Above that line there are only comments and prose. */
    record Verdict(Kind kind, long firstLine) {}

    private FormatDetector() {}

    static Verdict sniff(TextInput input) throws IOException {
        List<String> lines = input.preview().stream()
                .map(line -> PastedText.isFence(line) ? "" : PastedText.clean(line))
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.indexOf('\0') >= 0 && !line.startsWith("#") && !line.startsWith("!") && !isRuns(line)) {
                throw input.binary(i + 1);
            }
            if (isMarkup(line)) {
                throw new ContentException(
                        input.name(),
                        i + 1,
                        "this is an HTML page or other markup, not a pattern; save the raw file, or paste its text");
            }
            Optional<Kind> kind = header(line);
            if (kind.isPresent()) {
                return new Verdict(kind.get(), i + 1);
            }
            if (line.endsWith("!") && isRuns(line) && line.contains("$")) {
                break;
            }
        }
        return withoutHeader(input.name(), lines);
    }

    private static Optional<Kind> header(String line) {
        if (startsWith(line, "[M2]")) {
            return Optional.of(Kind.MACROCELL);
        }
        if (startsWith(line, "#Life 1.0")) {
            return Optional.of(Kind.LIFE_105_OR_106);
        }
        if (line.startsWith("#MCell")) {
            return Optional.of(Kind.MCELL);
        }
        return RleReader.isHeader(line) ? Optional.of(Kind.RLE) : Optional.empty();
    }

    private static Verdict withoutHeader(String name, List<String> lines) throws ContentException {
        int firstProse = -1;
        int proseLines = 0;
        int firstBlock = -1;
        boolean bangs = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            bangs |= line.startsWith("!");
            if (line.startsWith("#P") && firstBlock < 0) {
                firstBlock = i;
            }
            if (line.isEmpty() || line.startsWith("#") || line.startsWith("!")) {
                continue;
            }
            boolean picture = consistsOf(line, ".Oo*X ");
            if (picture && firstBlock >= 0) {
                return new Verdict(Kind.LIFE_105_OR_106, firstBlock + 1);
            }
            // After a ! comment, the plaintext reader gives the better message for a faulty row.
            if (proseLines == 0 ? picture || (bangs && !isRuns(line)) : picture && isPlainlyARow(line)) {
                return new Verdict(Kind.PLAINTEXT, i + 1);
            }
            if (isRuns(line) && (proseLines == 0 || line.contains("$"))) {
                return new Verdict(Kind.RLE, i + 1);
            }
            if (proseLines == 0 && Apgcode.resembles(line)) {
                return new Verdict(Kind.APGCODE, i + 1);
            }
            firstProse = proseLines++ == 0 ? i : firstProse;
            // Skipping the damaged start of a pattern as if it were a title would load the rest as junk.
            if (proseLines > MAX_TITLE_LINES || line.contains("$") || line.contains("..") || !hasWord(line)) {
                break;
            }
        }
        if (firstProse >= 0) {
            throw new ContentException(
                    name,
                    firstProse + 1,
                    PastedText.quote(lines.get(firstProse))
                            + " does not start a pattern in RLE, macrocell, Life 1.05 or 1.06, plaintext or MCell,"
                            + " and is no apgcode");
        }
        // There are only comments so far, and perhaps more of them than the preview shows.
        return new Verdict(bangs ? Kind.PLAINTEXT : Kind.RLE, 1);
    }

    private static boolean isMarkup(String line) {
        if (!line.startsWith("<")) {
            return false;
        }
        String lower = line.toLowerCase(Locale.ROOT);
        return List.of("<!doctype", "<html", "<head", "<body", "<?xml", "<meta", "<script", "<div", "<svg", "<title")
                .stream()
                .anyMatch(lower::startsWith);
    }

    /** Whether a line is the start of an RLE body. Words can be spelt in state letters, so those need a $ or a count. */
    private static boolean isRuns(String line) {
        int bang = line.indexOf('!');
        String runs = bang < 0 ? line : line.substring(0, bang);
        boolean rows = runs.contains("$");
        if (consistsOf(runs, "0123456789bo$ ")) {
            return rows || runs.contains("o");
        }
        return (rows || (bang >= 0 && runs.chars().anyMatch(Character::isDigit) && !runs.contains(" ")))
                && consistsOf(runs, "0123456789bo$ .ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy");
    }

    private static boolean isPlainlyARow(String line) {
        return line.contains(".") && !consistsOf(line, ". ");
    }

    private static boolean hasWord(String line) {
        return line.chars()
                        .filter(c -> (Character.isLetter(c) || c == '\uFFFD') && "bOoX".indexOf(c) < 0)
                        .count()
                >= 2;
    }

    private static boolean consistsOf(String text, String characters) {
        return text.chars().allMatch(c -> characters.indexOf(c) >= 0 || PastedText.isBlank((char) c));
    }

    private static boolean startsWith(String line, String prefix) {
        return line.regionMatches(true, 0, prefix, 0, prefix.length());
    }
}
