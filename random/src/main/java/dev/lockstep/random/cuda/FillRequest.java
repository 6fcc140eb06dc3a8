package dev.lockstep.random.cuda;

import dev.lockstep.random.distribution.Transform;
import dev.lockstep.runtime.Device;

/**
 * What a fill of GPU memory is to write.
 *
 * @param offset the words to pass over before the first value, which are fewer than a value takes
 * @param meanwhile work for the CPU to do while the kernel runs
 */
public record FillRequest(
        Device.Gpu device, Transform transform, long address, long values, int offset, Runnable meanwhile) {}
