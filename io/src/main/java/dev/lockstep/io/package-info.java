/**
 * Reads and writes files for all formats. {@link dev.lockstep.io.TextInput} hides encodings, line ends and gzip from
 * the parsers, and {@link dev.lockstep.io.OutputFile} replaces a file completely or not at all. Every exception's
 * message names the file, and can be shown to a user as it is.
 */
package dev.lockstep.io;
