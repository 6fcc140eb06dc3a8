/**
 * CSV tables. {@link dev.lockstep.io.table.TableReader} streams the rows of a table as a spreadsheet of any country
 * saves it, and {@link dev.lockstep.io.table.TableWriter} writes standard CSV that is safe to open in one.
 */
package dev.lockstep.io.table;
