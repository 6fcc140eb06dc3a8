package dev.lockstep.life.census.soup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.Box;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.format.PatternContent;
import dev.lockstep.life.format.read.PatternReader;
import dev.lockstep.life.format.read.RuleRequest;
import dev.lockstep.life.format.write.RleWriter;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.file.RulePlaces;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns the cells of a given soup into RLE and back. */
public final class SoupText {
    private static final int MAX_CELLS = 1 << 20;
    private static final BigInteger MAX_SIDE = BigInteger.ONE.shiftLeft(20);

    private SoupText() {}

    /** The runs of a soup's RLE, on one line and with the closing {@code !}. */
    public static String runs(CellSet cells, RuleSpec rule) {
        var bytes = new ByteArrayOutputStream();
        try {
            new RleWriter(new PatternContent(cells.toCells(), rule, BigInteger.ZERO, Optional.empty(), List.of()))
                    .writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toString(UTF_8)
                .lines()
                .filter(line -> !line.startsWith("#") && !line.startsWith("x ="))
                .collect(Collectors.joining());
    }

    /**
     * Reads one soup, and moves it to the origin. The rule replaces the one in its header, unless the rule is Life: that is
     * the default, so a header with another rule is more likely to be right.
     */
    public static CellSet parse(String text, String name, RuleSpec rule) throws IOException {
        var request = new RuleRequest(
                rule.isPlainLife() ? Optional.empty() : Optional.of(rule), Optional.empty(), RulePlaces.NONE);
        PatternContent content;
        try (var input = TextInput.of(text, name)) {
            content = PatternReader.read(input, request, _ -> {});
        }
        if (!content.rule().isSameRule(rule)) {
            throw new IOException(name + " has the rule " + content.rule() + ", and the census has " + rule
                    + ": give the census that rule, or take it out of the header");
        }
        Summary summary = content.cells().summary();
        Box box = summary.box().orElse(Box.of(0, 0, 1, 1));
        if (summary.population().compareTo(BigInteger.valueOf(MAX_CELLS)) > 0
                || box.width().max(box.height()).compareTo(MAX_SIDE) > 0) {
            throw new IOException(
                    name + " is too large: a soup has at most " + MAX_CELLS + " cells, and as many a side");
        }
        return CellSet.of(content.cells().translate(box.x().negate(), box.y().negate()));
    }
}
