/** Option pricing, beside QuantLib and beside kernels made for one option. */
package dev.lockstep.bench.price;
