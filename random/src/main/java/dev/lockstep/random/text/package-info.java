/** What the stored forms of parameter sets and of streams have in common. */
package dev.lockstep.random.text;
