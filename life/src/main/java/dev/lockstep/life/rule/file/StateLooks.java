package dev.lockstep.life.rule.file;

import dev.lockstep.life.rule.table.SourceLine;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the colours and the names of a rule's states. As in Golly, a line for a state that the rule lacks is ignored. */
final class StateLooks {
    private static final int MAX_NAME = 100;
    private static final int[] RED_TO_YELLOW = {255, 0, 0, 255, 255, 0};
    private static final int GRADIENT_NUMBERS = 6;
    private static final int COLOUR_NUMBERS = 4;

    private StateLooks() {}

    /**
     * Returns the colours that a rule's text gives, as 0xRRGGBB.
     *
     * @param withDefaults whether the other live states get Golly's colours for tables and trees
     */
    static Map<Integer, Integer> colours(RuleText text, int states, boolean withDefaults, Consumer<String> warnings) {
        Map<Integer, Integer> colours = new HashMap<>();
        if (withDefaults) {
            addGradient(colours, states, RED_TO_YELLOW);
        }
        boolean warned = false;
        for (SourceLine line : text.body(RuleText.COLOURS)) {
            // The old .colors files start a line with "color =" or "gradient =".
            String[] words =
                    line.code().replaceFirst("^(color|gradient) *+=? *+", "").split("[ ,]++", GRADIENT_NUMBERS + 1);
            int[] numbers = Arrays.stream(words)
                    .mapToInt(SourceLine::leadingNumber)
                    .takeWhile(number -> number >= 0)
                    .toArray();
            if (numbers.length >= GRADIENT_NUMBERS) {
                addGradient(colours, states, numbers);
            } else if (numbers.length >= COLOUR_NUMBERS) {
                if (numbers[0] < states) {
                    colours.put(numbers[0], rgb(numbers[1], numbers[2], numbers[3]));
                }
            } else if (numbers.length > 0 && !warned) {
                warned = true;
                warnings.accept(
                        line.message(
                                "this line is ignored, since a colour is 'state red green blue', and a gradient has six numbers"));
            }
        }
        return Map.copyOf(colours);
    }

    /** Spreads the live states evenly between two colours, each given as red, green and blue. */
    private static void addGradient(Map<Integer, Integer> colours, int states, int[] ends) {
        for (int state = 1; state < states; state++) {
            double share = (state - 1.0) / Math.max(1, states - 2);
            int[] mixed = new int[3];
            Arrays.setAll(mixed, i ->
                    (int) Math.round((ends[i] & 0xFF) + share * ((ends[i + 3] & 0xFF) - (ends[i] & 0xFF))));
            colours.put(state, rgb(mixed[0], mixed[1], mixed[2]));
        }
    }

    /** Golly keeps the low byte of a number that is too large. */
    private static int rgb(int red, int green, int blue) {
        return (red & 0xFF) << 16 | (green & 0xFF) << 8 | (blue & 0xFF);
    }

    static Map<Integer, String> names(RuleText text, int states) {
        Map<Integer, String> names = new HashMap<>();
        for (SourceLine line : text.body(RuleText.NAMES)) {
            String[] words = line.text().split(" ++", 2);
            int state = SourceLine.leadingNumber(words[0]);
            if (state >= 0 && state < states && words.length == 2) {
                names.put(state, words[1].length() > MAX_NAME ? words[1].substring(0, MAX_NAME) + "…" : words[1]);
            }
        }
        return Map.copyOf(names);
    }
}
