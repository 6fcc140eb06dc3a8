package dev.lockstep.pricing.program;

import java.util.List;

/**
 * The arithmetic of one sample, without the numbers of any option. Options of one kind have equal programs, and so share
 * a kernel and a launch. Constants and parameters come first.
 *
 * @param outputs the instructions whose results are tallied: the control variate, and then what is estimated
 * @param mirrored whether a sample is the mean of two paths with opposite draws
 */
public record Program(List<Instruction> code, List<Integer> outputs, boolean mirrored) {
    /** The paths in a sample. */
    public int paths() {
        return mirrored ? 2 : 1;
    }
}
