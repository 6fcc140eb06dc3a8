/** {@code lockstep doctor}: what this machine has, and the remedy for what it lacks. */
package dev.lockstep.cli.doctor;
