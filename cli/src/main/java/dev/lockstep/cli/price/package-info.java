/**
 * {@code lockstep price}. A {@code Book} of rows is read from a file and flags, each row becomes an option or an error,
 * and the outcomes are printed as a table, JSON or CSV.
 */
package dev.lockstep.cli.price;
