/** What the dense engines for the CPU and the GPU share: rows of bits on the host, and the joining of edges. */
package dev.lockstep.life.engine.dense;
