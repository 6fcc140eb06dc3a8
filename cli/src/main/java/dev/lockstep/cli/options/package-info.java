/** Options and number formats that mean the same in every command. */
package dev.lockstep.cli.options;
