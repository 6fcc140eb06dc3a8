/** The Life benchmark. Its teaching kernels each show one technique, and no engine uses them. */
package dev.lockstep.bench.life;
