package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the comments and the header of an RLE file, and hands its body to a {@link RunDecoder}. */
final class RleReader {
    private static final Pattern HEADER_START = Pattern.compile("(?i)x\\h*+=[^=]*?y\\h*+=|x\\h*+=\\h*+[0-9]++\\h*+$");
    private static final Pattern HEADER = Pattern.compile(
            "(?i)x\\h*+=\\h*+([-+]?[0-9]++)[\\h,;]*+y\\h*+=\\h*+([-+]?[0-9]++)[\\h,;]*+(.*)", Pattern.DOTALL);
    private static final Pattern RULE = Pattern.compile("(?i)\\brules?\\h*+[=:]?\\h*+(.*)", Pattern.DOTALL);

    /** A rule can contain commas, so a comma ends it only before another {@code key =} or at the end of the line. */
    private static final Pattern RULE_END = Pattern.compile("[,;]\\h*+(?:[A-Za-z]++\\h*+=|$)");

    private static final Pattern POSITION = Pattern.compile("(?i)\\bPos\\h*+=\\h*+([^,\\h]*+)\\h*+,?\\h*+(\\H*+)");
    private static final Pattern GENERATION = Pattern.compile("(?i)\\bGen\\h*+=\\h*+(\\H*+)");

    private final ReadState file;
    private BigInteger width = BigInteger.ZERO;
    private BigInteger height = BigInteger.ZERO;
    private BigInteger x = BigInteger.ZERO;
    private BigInteger y = BigInteger.ZERO;
    private boolean positioned;

    RleReader(ReadState file) {
        this.file = file;
    }

    static boolean isHeader(String line) {
        return (line.startsWith("x") || line.startsWith("X"))
                && HEADER_START.matcher(line).lookingAt();
    }

    Cells read() throws IOException {
        TextInput input = file.input();
        skipToPattern();
        boolean hasHeader = isHeader(PastedText.clean(input.text(input.start(), TextInput.PREVIEW)));
        byte[] runsInHeader = (hasHeader ? header(file.text()) : "").getBytes(StandardCharsets.UTF_8);
        var decoder = new RunDecoder(file, RunDecoder.Dialect.RLE);
        if (hasHeader) {
            decoder.decode(runsInHeader, 0, runsInHeader.length);
        } else {
            file.warnOfTitle();
            decoder.decodeLine(input.start());
        }
        while (!decoder.isClosed() && file.nextLine()) {
            if (file.first() == '#') {
                hashLine(file.text());
            } else {
                decoder.decodeLine(input.start());
            }
        }
        Cells cells = decoder.finish();
        if (!decoder.isClosed()) {
            if (cells.root().isEmpty() && width.signum() > 0 && height.signum() > 0) {
                throw file.error("the file ends before the cells that its header announces");
            }
            if (height.compareTo(BigInteger.valueOf(decoder.rows())) > 0) {
                throw file.error("the pattern is cut short: it ends in row " + decoder.rows() + " of the " + height
                        + " that its header announces; if it is whole, add its closing '!'");
            }
            file.warn("the pattern does not end in '!', so it may be cut short");
        }
        cells = decoder.withCapitalsFixed(cells);
        return positioned ? cells.translate(x, y) : file.centre(cells, width, height);
    }

    private void skipToPattern() throws IOException {
        while (file.nextLine()) {
            switch (file.first()) {
                case '#' -> hashLine(file.text());
                case '!' -> file.commentOrName(file.text().substring(1));
                case ReadState.BLANK -> {}
                default -> {
                    return;
                }
            }
        }
        throw file.error(file.input().bytesRead() == 0 ? "the file is empty" : "the file holds no pattern");
    }

    private void hashLine(String line) throws ContentException {
        if (ReadState.hasTag(line, "#CXRLE")) {
            Matcher position = POSITION.matcher(line);
            if (position.find()) {
                x = file.integer(position.group(1), "the x of Pos");
                y = file.integer(position.group(2), "the y of Pos");
                positioned = true;
            }
            Matcher generation = GENERATION.matcher(line);
            if (generation.find()) {
                file.generation(generation.group(1));
            }
        } else if (ReadState.hasTag(line, "#r") || (ReadState.hasTag(line, "#R") && line.contains("/"))) {
            file.rule(ReadState.afterTag(line));
        } else if (!ReadState.hasTag(line, "#R") && !ReadState.hasTag(line, "#P")) {
            // The lines left out here, #R and #P, are the offsets of older programs, which Golly ignores.
            file.hashLine(line);
        }
    }

    /** Reads the header. If pasting has lost the line ends, runs follow on the same line, and are returned. */
    private String header(String line) throws ContentException {
        Matcher header = HEADER.matcher(line);
        if (!header.matches()) {
            throw file.error("a header is written like 'x = 3, y = 3, rule = B3/S23', not " + PastedText.quote(line));
        }
        width = file.integer(header.group(1), "the width");
        height = file.integer(header.group(2), "the height");
        String rest = header.group(3);
        boolean joined = rest.contains("$") || rest.contains("!");
        Matcher rule = RULE.matcher(rest);
        if (!rule.find()) {
            if (!joined && !rest.isEmpty() && !rest.contains("=")) {
                throw file.error("after the size, the header must say 'rule = …', not " + PastedText.quote(rest));
            }
            return joined ? rest : "";
        }
        if (joined) {
            String[] parts = rule.group(1).split("\\h", 2);
            file.rule(parts[0]);
            return parts.length == 2 ? parts[1] : "";
        }
        file.rule(RULE_END.split(rule.group(1), 2)[0]);
        return "";
    }
}
