/** The benchmark of moving data between host and GPU. */
package dev.lockstep.bench.transfer;
