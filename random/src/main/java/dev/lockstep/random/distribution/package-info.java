/** Words to uniform and normal numbers, each with the same bits as its twin in {@code distributions.cuh}. */
package dev.lockstep.random.distribution;
