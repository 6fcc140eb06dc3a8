/** The machine that the JVM runs on: its cores, vector units, memory and cache folder. */
package dev.lockstep.runtime.host;
