package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Overlay;
import dev.lockstep.life.rule.Topology;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the files of MCell (Mirek's Cellebration). */
final class MCellReader {
    /**
     * The supported "games", MCell's word for rule families. Their rules are spelt as Golly spells them. Another game's rule
     * could look like that and mean something else.
     */
    private static final List<String> GAMES = List.of("life", "generations", "larger than life");

    /** The start of the transition table with which MCell's users ran LifeHistory, in the game "Rules table". */
    private static final String HISTORICAL_LIFE = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

    private final ReadState file;
    private String game = "Life";
    private String rule = "B3/S23";
    private String gollyRule = "";
    private long ruleLine = 1;
    private String board = "";
    private boolean wraps;
    private boolean extendedHistory;
    private @Nullable RunDecoder decoder;

    MCellReader(ReadState file) {
        this.file = file;
    }

    Cells read() throws IOException {
        TextInput input = file.input();
        while (file.nextLine()) {
            if (file.first() == ReadState.BLANK) {
                continue;
            }
            String head = PastedText.clean(input.text(input.start(), TextInput.PREVIEW));
            if (ReadState.hasTag(head, "#L")) {
                int tag = input.start();
                while (input.bytes()[tag] != '#') {
                    tag++;
                }
                decoder().decodeLine(tag + "#L".length());
            } else {
                setting(file.text());
            }
        }
        Cells cells = decoder().finish();
        return centre(extendedHistory && !file.rule().isReplaced() ? renumbered(cells) : cells);
    }

    private void setting(String line) throws ContentException {
        if (!line.startsWith("#")) {
            throw file.error("each line of an MCell file starts with #, unlike " + PastedText.quote(line));
        }
        String[] words = line.split("\\h", 2);
        String value = words.length == 2 ? words[1].strip() : "";
        if (decoder != null
                && List.of("#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP").contains(words[0])) {
            throw file.error(words[0] + " must come before the cells");
        }
        switch (words[0]) {
            case "#GAME" -> game = value;
            case "#RULE" -> {
                if (value.startsWith(HISTORICAL_LIFE) && gollyRule.isEmpty()) {
                    gollyRule = "LifeHistory";
                    extendedHistory = value.startsWith(HISTORICAL_LIFE + ",");
                }
                rule = value;
                ruleLine = gollyRule.isEmpty() ? file.input().line() : ruleLine;
            }
            case "#GOLLY" -> {
                gollyRule = value;
                ruleLine = file.input().line();
            }
            case "#BOARD" -> {
                long[] size = new long[2];
                IntegerFields.parse(file, value.replace('x', ' '), size, "a board's size, such as 300x200");
                board = size[0] + "," + size[1];
            }
            case "#WRAP" -> wraps = !value.equals("0");
            case "#N" -> file.name(value);
            case "#D" -> file.comment(ReadState.afterTag(line));
            default -> {
                // The other tags set the speed, the colours and the like.
            }
        }
    }

    private RunDecoder decoder() throws ContentException {
        if (decoder == null) {
            if (gollyRule.isEmpty()
                    && !GAMES.contains(game.toLowerCase(Locale.ROOT))
                    && !file.rule().isReplaced()) {
                throw new ContentException(
                        file.input().name(),
                        ruleLine,
                        "rules of the MCell game " + PastedText.quote(game) + " are not supported");
            }
            String name = gollyRule.isEmpty() ? rule : gollyRule;
            String grid = board.isEmpty() || name.contains(":") ? "" : (wraps ? ":T" : ":P") + board;
            file.rule().name(name + grid, ruleLine);
            decoder = new RunDecoder(file, RunDecoder.Dialect.MCELL);
        }
        return decoder;
    }

    /** The longer form of the table numbers three of LifeHistory's states differently. */
    private Cells renumbered(Cells cells) {
        file.rule().forgetState(8);
        return Overlay.mapStates(cells, state -> switch (state) {
            case 3 -> 5;
            case 5 -> 3;
            case 8 -> 4;
            default -> state;
        });
    }

    /** Centres the bounding box of the live cells on the board, as MCell does. */
    private Cells centre(Cells cells) throws IOException {
        Topology grid = file.grid();
        if (cells.root().isEmpty() || grid.isPlane()) {
            return cells;
        }
        Box box = cells.summary().box().orElseThrow();
        return cells.translate(
                shift(
                        grid.left(),
                        grid.width(),
                        box.x().longValue(),
                        box.width().longValue()),
                shift(
                        grid.top(),
                        grid.height(),
                        box.y().longValue(),
                        box.height().longValue()));
    }

    /**
     * Returns the centring offset along one axis. Golly keeps any empty margin before the cells, which leaves them off
     * centre. This does the same, unless that would push cells off the board.
     */
    private static BigInteger shift(int edge, int side, long margin, long length) {
        long gap = (side + 1L - length) / 2;
        boolean fits = side == 0 || gap + margin + length <= side;
        return BigInteger.valueOf(edge + (fits ? gap : Math.min(gap, side - length) - margin));
    }
}
