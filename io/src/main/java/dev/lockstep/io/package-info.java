/**
 * Reading and writing files, whatever they hold. {@link dev.lockstep.io.TextInput} hides encodings, line ends and gzip
 * from the parsers, and {@link dev.lockstep.io.OutputFile} replaces a file whole or not at all. Every exception's
 * message names the file and can be shown to a user as it is.
 */
package dev.lockstep.io;
