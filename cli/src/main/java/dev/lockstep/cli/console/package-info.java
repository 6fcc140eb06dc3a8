/** What a command sees of its process: streams, JSON lines, progress, Ctrl-C and exit codes. */
package dev.lockstep.cli.console;
