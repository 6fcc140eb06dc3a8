package dev.lockstep.life.format.read;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.format.Apgcode;
import dev.lockstep.life.format.PatternContent;
import java.io.IOException;
import java.text.ParseException;
import java.util.function.Consumer;

/** Reads a pattern in any format, by detecting the format and calling its reader. */
public final class PatternReader {
    private PatternReader() {}

    public static PatternContent read(TextInput input, RuleRequest rule, Consumer<String> warnings) throws IOException {
        // Old collections have comments in many encodings, and the rest of a pattern is ASCII.
        input.allowUndecodableBytes();
        FormatDetector.Detection detection = FormatDetector.detect(input);
        var file = new ReadState(input, detection.firstLine(), rule, warnings);
        Cells cells = switch (detection.kind()) {
            case RLE -> new RleReader(file).read();
            case MACROCELL -> new MacrocellReader(file).read();
            case LIFE_105_OR_106 -> new LifeReader(file).read();
            case PLAINTEXT -> PlaintextReader.read(file);
            case MCELL -> new MCellReader(file).read();
            case APGCODE -> apgcode(file);
        };
        PatternContent content = file.toContent(cells);
        input.finish();
        return content;
    }

    private static Cells apgcode(ReadState file) throws IOException {
        String code = "";
        Cells cells = Cells.EMPTY;
        while (file.nextLine()) {
            if (file.first() == '#') {
                file.hashLine(file.text());
            } else if (file.first() != ReadState.BLANK) {
                if (!code.isEmpty()) {
                    throw file.error("there is more text after the apgcode; a file holds one pattern");
                }
                code = file.text();
                try {
                    cells = Apgcode.decode(code, file.rule().maxStates());
                } catch (ParseException e) {
                    throw file.error(String.valueOf(e.getMessage()));
                }
                file.name(code);
                String population = "xs" + cells.summary().population() + "_";
                // An xs code's number is its population, but some tools write xs0_ for any cells.
                if (code.startsWith("xs") && !code.startsWith(population) && !code.startsWith("xs0_")) {
                    throw file.error("the apgcode's cells make it " + population + "…; is a part of it missing?");
                }
            }
        }
        return file.centreByBox(cells);
    }
}
