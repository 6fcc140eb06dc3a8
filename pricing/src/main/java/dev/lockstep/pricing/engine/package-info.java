/** The engines that run path programs and sum their samples. All of them give the same sums, bit for bit. */
package dev.lockstep.pricing.engine;
