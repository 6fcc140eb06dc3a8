package dev.lockstep.random;

import java.util.Optional;

/**
 * The facts about a {@link Generator} that help to choose one.
 *
 * @param stateBits the size of the state
 * @param period a lower bound on a stream's period, as an expression such as {@code 2^1024-1}
 * @param registers the number of 32-bit registers that a GPU thread holds between calls
 * @param tests the batteries of tests that it has passed, in words. Only the named generators have been tested.
 * @param parameters the parameter set of a warp generator, which {@link Generator#of} reads. The others have none.
 */
public record GeneratorInfo(
        int stateBits, String period, int registers, Optional<String> tests, Optional<String> parameters) {}
