package dev.lockstep.life.rule;

import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Generates seeded rules of every family, as text that Golly reads too. The {@code HISTORY_…} families need Golly 5. No
 * Golly reads hexagonal letters or alternating rules. Each of these rules is a {@link CircuitTransition}.
 */
public final class RandomRules {
    public enum Family {
        TOTALISTIC,
        HEXAGONAL,
        VON_NEUMANN,
        B0_STROBING,
        B0_INVERTED,
        HENSEL,
        MAP,
        MAP_HEXAGONAL,
        MAP_VON_NEUMANN,
        GENERATIONS,
        GENERATIONS_HENSEL,
        GENERATIONS_HEXAGONAL,
        GENERATIONS_MAP,
        HISTORY,
        HISTORY_HEXAGONAL,
        HISTORY_VON_NEUMANN,
        HISTORY_MAP,
        HISTORY_B0,
        WOLFRAM,
        HEXAGONAL_LETTERS,
        ALTERNATING,
        ALTERNATING_GENERATIONS,
        ALTERNATING_HISTORY
    }

    private static final List<String> LETTERS =
            List.of("", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", "");

    private RandomRules() {}

    public static String of(Family family, SplittableRandom random) {
        return switch (family) {
            case TOTALISTIC -> "B" + counts(1, 8, random) + "/S" + counts(0, 8, random);
            case HEXAGONAL -> "B" + counts(1, 6, random) + "/S" + counts(0, 6, random) + "H";
            case VON_NEUMANN -> "B" + counts(1, 4, random) + "/S" + counts(0, 4, random) + "V";
            case B0_STROBING -> "B0" + counts(1, 8, random) + "/S" + counts(0, 7, random);
            case B0_INVERTED -> "B0" + counts(1, 8, random) + "/S" + counts(0, 7, random) + "8";
            case HENSEL -> "B" + lettered(1, random) + "/S" + lettered(0, random);
            case MAP -> map(64, random);
            case MAP_HEXAGONAL -> map(16, random);
            case GENERATIONS -> counts(0, 8, random) + "/" + counts(1, 8, random) + "/" + states(random);
            case GENERATIONS_HENSEL -> lettered(0, random) + "/" + lettered(1, random) + "/" + states(random);
            case MAP_VON_NEUMANN -> map(4, random);
            case GENERATIONS_HEXAGONAL ->
                counts(0, 6, random) + "/" + counts(1, 6, random) + "/" + states(random) + "H";
            case GENERATIONS_MAP -> map(4 << (2 * random.nextInt(3)), random) + "/" + states(random);
            case HISTORY -> "LifeHistory";
            case HISTORY_HEXAGONAL -> of(Family.HEXAGONAL, random) + "History";
            case HISTORY_VON_NEUMANN -> of(Family.VON_NEUMANN, random) + "History";
            case HISTORY_MAP -> map(4 << (2 * random.nextInt(3)), random) + "History";
            case HISTORY_B0 -> of(Family.B0_INVERTED, random) + "History";
            case WOLFRAM -> "W" + 2 * random.nextInt(128);
            case HEXAGONAL_LETTERS -> "B" + hexagonalLetters(1, random) + "/S" + hexagonalLetters(0, random) + "H";
            case ALTERNATING -> of(Family.TOTALISTIC, random) + "|" + of(Family.HENSEL, random);
            case ALTERNATING_GENERATIONS -> {
                String states = "/" + states(random);
                yield of(Family.TOTALISTIC, random) + states + "|" + of(Family.TOTALISTIC, random) + states;
            }
            case ALTERNATING_HISTORY -> of(Family.HEXAGONAL, random) + "|" + of(Family.HISTORY_HEXAGONAL, random);
        };
    }

    /** Picks a number of states such that every number of bit planes is equally likely. */
    private static int states(SplittableRandom random) {
        int below = 1 << random.nextInt(1, 8);
        return random.nextInt(below + 1, 2 * below + 1);
    }

    /** Picks neighbour counts, always at least one, so that the rule does something. */
    private static String counts(int min, int max, SplittableRandom random) {
        var text = new StringBuilder();
        int certain = random.nextInt(2, 4);
        for (int count = min; count <= max; count++) {
            text.append(count == certain || random.nextInt(3) == 0 ? String.valueOf(count) : "");
        }
        return text.toString();
    }

    private static String lettered(int min, SplittableRandom random) {
        var text = new StringBuilder();
        for (char count : counts(min, 8, random).toCharArray()) {
            var letters = new StringBuilder();
            LETTERS.get(count - '0').chars().filter(_ -> random.nextInt(3) == 0).forEach(letters::appendCodePoint);
            text.append(count)
                    .append(!letters.isEmpty() && random.nextBoolean() ? "-" : "")
                    .append(letters);
        }
        // Sometimes counts are repeated, which Golly allows.
        return text + (random.nextBoolean() ? counts(min, 8, random) : "");
    }

    private static String hexagonalLetters(int min, SplittableRandom random) {
        var text = new StringBuilder();
        for (char count : counts(min, 6, random).toCharArray()) {
            text.append(count);
            if (count >= '2' && count <= '4') {
                text.append(random.nextBoolean() ? "-" : "").append("omp".charAt(random.nextInt(3)));
            }
        }
        return text.toString();
    }

    private static String map(int bytes, SplittableRandom random) {
        byte[] bits = new byte[bytes];
        random.nextBytes(bits);
        bits[0] &= 0x7F;
        return "MAP" + Base64.getEncoder().withoutPadding().encodeToString(bits);
    }
}
