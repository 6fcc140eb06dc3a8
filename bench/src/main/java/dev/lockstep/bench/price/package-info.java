/** Option pricing, beside QuantLib and beside kernels written by hand. */
package dev.lockstep.bench.price;
