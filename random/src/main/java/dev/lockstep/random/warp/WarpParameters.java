package dev.lockstep.random.warp;

import static java.util.stream.Collectors.joining;

import dev.lockstep.random.gf2.Modulus;
import dev.lockstep.random.gf2.Polynomials;
import dev.lockstep.random.text.FormatVersion;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parameter set of a warp generator: the size of the state, and each lane's rotation and mask. Any thread may use
 * it.
 */
public final class WarpParameters {
    public static final int LANES = 32;
    public static final List<Integer> STATE_BITS = List.of(1024, 2048, 4096);

    /** How a set's text starts, in any version of the format. */
    public static final String PREFIX = "warp-v";

    private static final String VERSION = PREFIX + "1";
    private static final Pattern TEXT = Pattern.compile(VERSION + ":([0-9]{1,9}):(\\p{XDigit}{64}):(\\p{XDigit}{256})");

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Jump(BigInteger steps, long[] polynomial) {}

    final int[] rotations;
    final int[] masks;
    private final int stateBits;
    private volatile @Nullable Modulus modulus;
    private volatile @Nullable Jump lastJump;

    WarpParameters(int stateBits, int[] rotations, int[] masks) {
        checkStateBits(stateBits);
        if (Arrays.stream(rotations).anyMatch(rotation -> rotation < 1 || rotation >= Integer.SIZE)) {
            throw new IllegalArgumentException("a parameter set's rotations must be 01 to 1f");
        }
        this.stateBits = stateBits;
        this.rotations = rotations.clone();
        this.masks = masks.clone();
    }

    /** Reads what {@link #toString} writes, and leaves the period unchecked. */
    public static WarpParameters parse(String text) {
        FormatVersion.refuseLater(text, PREFIX, "parameter set");
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("a parameter set is " + VERSION
                    + ":STATE-BITS:ROTATIONS:MASKS, with 64 and 256 hexadecimal digits");
        }
        return new WarpParameters(Integer.parseInt(parts.group(1)), perLane(parts.group(2)), perLane(parts.group(3)));
    }

    static void checkStateBits(int stateBits) {
        if (!STATE_BITS.contains(stateBits)) {
            throw new IllegalArgumentException("a state has 1024, 2048 or 4096 bits, not " + stateBits);
        }
    }

    private static int[] perLane(String hex) {
        int digits = hex.length() / LANES;
        int[] values = new int[LANES];
        Arrays.setAll(values, lane -> HexFormat.fromHexDigits(hex, lane * digits, (lane + 1) * digits));
        return values;
    }

    /**
     * Returns the lane from which a lane receives its word. All 32 lanes lie on one cycle, which is chosen so that a
     * CPU with eight lanes to a vector has to permute only one vector in four.
     */
    public static int source(int lane) {
        return lane < 24 ? lane + 8 : (lane + 1) % 8;
    }

    public int stateBits() {
        return stateBits;
    }

    /** The number of state words that each lane holds. */
    public int depth() {
        return stateBits / (LANES * Integer.SIZE);
    }

    public int[] rotations() {
        return rotations.clone();
    }

    public int[] masks() {
        return masks.clone();
    }

    /** Proves or disproves that the words visit all 2^stateBits - 1 states other than zero. */
    public boolean hasFullPeriod() {
        return characteristic().filter(Modulus::isPrimitive).isPresent();
    }

    /** The step's characteristic polynomial. The set must have full period. */
    public Modulus modulus() {
        Modulus known = modulus;
        if (known == null) {
            known = characteristic().orElseThrow();
            modulus = known;
        }
        return known;
    }

    /**
     * Returns the jump polynomial for a number of steps. The last one is cached, because jumps and fills repeat the
     * same distance.
     */
    long[] jump(BigInteger steps) {
        Jump jump = lastJump;
        if (jump == null || !jump.steps.equals(steps)) {
            jump = new Jump(steps, modulus().powerOfX(steps));
            lastJump = jump;
        }
        return jump.polynomial;
    }

    /**
     * Finds the characteristic polynomial from the sequence of one state bit. That sequence's minimal polynomial
     * divides the characteristic one, so the two are equal if it has the full degree. If it does not, the set lacks
     * full period.
     */
    private Optional<Modulus> characteristic() {
        var words = Recurrence.fromOneBit(this, 0);
        var bits = new BitSet();
        for (int step = 0; step < 2 * stateBits; step++) {
            bits.set(step, (words.newest(0) & 1) != 0);
            words.step();
        }
        long[] minimal = Polynomials.minimal(bits, 2 * stateBits);
        return Polynomials.degree(minimal) == stateBits ? Optional.of(new Modulus(minimal)) : Optional.empty();
    }

    @Override
    public String toString() {
        return VERSION + ":" + stateBits + ":" + hex(rotations, 2) + ":" + hex(masks, 8);
    }

    private static String hex(int[] values, int digits) {
        return Arrays.stream(values)
                .mapToObj(value -> HexFormat.of().toHexDigits(value, digits))
                .collect(joining());
    }
}
