package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import java.util.Base64;
import java.util.BitSet;
import java.util.Optional;

/**
 * A rule that is one table of the 3×3 square, as it is written, without a {@link StateSuffix} or a grid.
 *
 * @param name its canonical spelling
 * @param states the number of states, if it is a Generations rule
 */
record LifeLikeRule(String name, NeighbourhoodTable table, Neighbourhood neighbourhood, Optional<Integer> states) {
    /** A rule in B/S notation. */
    static LifeLikeRule of(
            Conditions birth, Conditions survival, Neighbourhood neighbourhood, Optional<Integer> states) {
        BitSet born = birth.arrangements();
        BitSet survives = survival.arrangements();
        var table = new NeighbourhoodTable(
                cells -> ((cells & NeighbourhoodTable.CENTRE) == 0 ? born : survives).get(cells & neighbourhood.mask));
        String name = states.isPresent() ? survival + "/" + birth + "/" + states.get() : "B" + birth + "/S" + survival;
        return new LifeLikeRule(name + neighbourhood.suffix, table, neighbourhood, states);
    }

    /** Checks that this rule and another can take turns, as LifeViewer does. */
    void requireCanAlternateWith(LifeLikeRule other) {
        if (!states.equals(other.states)) {
            throw new RuleException("rules that alternate must have the same number of states");
        }
        if (neighbourhood != other.neighbourhood) {
            throw new RuleException("rules that alternate must have the same neighbourhood");
        }
        if (table.lives(0) || other.table.lives(0)) {
            throw new RuleException("rules that alternate cannot have B0");
        }
    }

    /** The same rule in B/S notation, if that can express it. */
    Optional<LifeLikeRule> inLetters() {
        Conditions birth = Conditions.covering(table::lives, neighbourhood);
        Conditions survival =
                Conditions.covering(cells -> table.lives(cells | NeighbourhoodTable.CENTRE), neighbourhood);
        return Optional.of(of(birth, survival, neighbourhood, states)).filter(rule -> rule.table.equals(table));
    }

    /** Whether it is spelt in the letters for hexagonal rules, which Golly lacks. */
    boolean hasHexagonalLetters() {
        return neighbourhood == Neighbourhood.HEXAGONAL && !name.startsWith("MAP") && name.matches(".*[omp].*");
    }

    /** The same rule in MAP notation. It must have the Moore neighbourhood, or be isotropic. */
    LifeLikeRule asMap() {
        int counted = neighbourhood.mask | NeighbourhoodTable.CENTRE;
        byte[] bits = new byte[(1 << Integer.bitCount(counted)) / Byte.SIZE];
        for (int index = 0; index < bits.length * Byte.SIZE; index++) {
            if (table.lives(Integer.expand(index, counted))) {
                bits[index / Byte.SIZE] |= (byte) (0x80 >> (index % Byte.SIZE));
            }
        }
        return new LifeLikeRule(mapName(bits, states), table, neighbourhood, states);
    }

    static String mapName(byte[] bits, Optional<Integer> states) {
        return "MAP" + Base64.getEncoder().withoutPadding().encodeToString(bits)
                + states.map(count -> "/" + count).orElse("");
    }
}
