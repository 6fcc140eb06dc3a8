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

    /** A rule can hold commas, so only a comma before another {@code key =} ends it. */
    private static final Pattern RULE_END = Pattern.compile("[,;]\\h*+(?:[A-Za-z]++\\h*+=|$)");

    private static final Pattern POSITION = Pattern.compile("(?i)\\bPos\\h*+=\\h*+([^,\\h]*+)\\h*+,?\\h*+(\\H*+)");
    private static final Pattern GENERATION = Pattern.compile("(?i)\\bGen\\h*+=\\h*+(\\H*+)");

    private final ReadState reading;
    private BigInteger width = BigInteger.ZERO;
    private BigInteger height = BigInteger.ZERO;
    private BigInteger x = BigInteger.ZERO;
    private BigInteger y = BigInteger.ZERO;
    private boolean positioned;

    RleReader(ReadState reading) {
        this.reading = reading;
    }

    static boolean isHeader(String line) {
        return (line.startsWith("x") || line.startsWith("X"))
                && HEADER_START.matcher(line).lookingAt();
    }

    Cells read() throws IOException {
        TextInput input = reading.input();
        skipToPattern();
        boolean hasHeader = isHeader(PastedText.clean(input.text(input.start(), TextInput.PREVIEW)));
        byte[] runsInHeader = (hasHeader ? header(reading.text()) : "").getBytes(StandardCharsets.UTF_8);
        var decoder = new RunDecoder(reading, RunDecoder.Dialect.RLE);
        if (hasHeader) {
            decoder.decode(runsInHeader, 0, runsInHeader.length);
        } else {
            reading.warnOfTitle();
            decoder.decodeLine(input.start());
        }
        while (!decoder.isClosed() && reading.nextLine()) {
            if (reading.first() == '#') {
                hashLine(reading.text());
            } else {
                decoder.decodeLine(input.start());
            }
        }
        Cells cells = decoder.finish();
        if (!decoder.isClosed()) {
            if (cells.root().isEmpty() && width.signum() > 0 && height.signum() > 0) {
                throw reading.error("the file ends before the cells that its header announces");
            }
            if (height.compareTo(BigInteger.valueOf(decoder.rows())) > 0) {
                throw reading.error("the pattern is cut short: it ends in row " + decoder.rows() + " of the " + height
                        + " that its header announces; if it is whole, add its closing '!'");
            }
            reading.warn("the pattern does not end in '!', so it may be cut short");
        }
        return positioned ? cells.translate(x, y) : reading.centre(cells, width, height);
    }

    private void skipToPattern() throws IOException {
        while (reading.nextLine()) {
            switch (reading.first()) {
                case '#' -> hashLine(reading.text());
                case '!' -> reading.commentOrName(reading.text().substring(1));
                case ReadState.BLANK -> {}
                default -> {
                    return;
                }
            }
        }
        throw reading.error(reading.input().bytesRead() == 0 ? "the file is empty" : "the file holds no pattern");
    }

    private void hashLine(String line) throws ContentException {
        if (ReadState.hasTag(line, "#CXRLE")) {
            Matcher position = POSITION.matcher(line);
            if (position.find()) {
                x = reading.integer(position.group(1), "the x of Pos");
                y = reading.integer(position.group(2), "the y of Pos");
                positioned = true;
            }
            Matcher generation = GENERATION.matcher(line);
            if (generation.find()) {
                reading.generation(generation.group(1));
            }
        } else if (ReadState.hasTag(line, "#r") || (ReadState.hasTag(line, "#R") && line.contains("/"))) {
            reading.rule(ReadState.afterTag(line));
        } else if (!ReadState.hasTag(line, "#R") && !ReadState.hasTag(line, "#P")) {
            // Those two are offsets of older programs, which Golly ignores.
            reading.hashLine(line);
        }
    }

    /** Reads the header, and returns the runs that follow it on its line where pasting has lost the line ends. */
    private String header(String line) throws ContentException {
        Matcher header = HEADER.matcher(line);
        if (!header.matches()) {
            throw reading.error(
                    "a header is written like 'x = 3, y = 3, rule = B3/S23', not " + PastedText.quote(line));
        }
        width = reading.integer(header.group(1), "the width");
        height = reading.integer(header.group(2), "the height");
        String rest = header.group(3);
        boolean joined = rest.contains("$") || rest.contains("!");
        Matcher rule = RULE.matcher(rest);
        if (!rule.find()) {
            if (!joined && !rest.isEmpty() && !rest.contains("=")) {
                throw reading.error("after the size, the header must say 'rule = …', not " + PastedText.quote(rest));
            }
            return joined ? rest : "";
        }
        if (joined) {
            String[] parts = rule.group(1).split("\\h", 2);
            reading.rule(parts[0]);
            return parts.length == 2 ? parts[1] : "";
        }
        reading.rule(RULE_END.split(rule.group(1), 2)[0]);
        return "";
    }
}
