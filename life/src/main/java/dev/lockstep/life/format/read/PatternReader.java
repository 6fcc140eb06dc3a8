package dev.lockstep.life.format.read;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.format.Apgcode;
import dev.lockstep.life.format.PatternContent;
import dev.lockstep.life.rule.RuleSpec;
import java.io.IOException;
import java.text.ParseException;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads a pattern in whichever format it is. */
public final class PatternReader {
    private PatternReader() {}

    /** Reads the input. A rule that is given takes the place of the one in the text. */
    public static PatternContent read(TextInput input, Optional<RuleSpec> rule, Consumer<String> warnings)
            throws IOException {
        // Old collections have comments in many encodings, and nothing else in a pattern goes beyond ASCII.
        input.allowUndecodableBytes();
        FormatDetector.Verdict verdict = FormatDetector.sniff(input);
        var reading = new ReadState(input, verdict.firstLine(), rule, warnings);
        Cells cells = switch (verdict.kind()) {
            case RLE -> new RleReader(reading).read();
            case MACROCELL -> new MacrocellReader(reading).read();
            case LIFE_105_OR_106 -> new LifeReader(reading).read();
            case PLAINTEXT -> PlaintextReader.read(reading);
            case MCELL -> new MCellReader(reading).read();
            case APGCODE -> apgcode(reading);
        };
        input.finish();
        return reading.document(cells);
    }

    private static Cells apgcode(ReadState reading) throws IOException {
        String code = "";
        Cells cells = Cells.EMPTY;
        while (reading.nextLine()) {
            if (reading.first() == '#') {
                reading.hashLine(reading.text());
            } else if (reading.first() != ReadState.BLANK) {
                if (!code.isEmpty()) {
                    throw reading.error("there is more text after the apgcode; a file holds one pattern");
                }
                code = reading.text();
                try {
                    cells = Apgcode.decode(code);
                } catch (ParseException e) {
                    throw reading.error(String.valueOf(e.getMessage()));
                }
                reading.name(code);
                String population = "xs" + cells.summary().population() + "_";
                // Some tools write xs0_ before any cells.
                if (code.startsWith("xs") && !code.startsWith(population) && !code.startsWith("xs0_")) {
                    throw reading.error("the apgcode's cells make it " + population + "…; is a part of it missing?");
                }
            }
        }
        return reading.centreByBox(cells);
    }
}
