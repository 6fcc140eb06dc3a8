/** The benchmark of moving data between host and card. */
package dev.lockstep.bench.transfer;
