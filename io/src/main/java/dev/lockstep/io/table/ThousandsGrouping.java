package dev.lockstep.io.table;

/**
 * How often a kind of table groups thousands in its numbers. That decides whether {@code 1.250} and {@code 1,250} are
 * read or refused as ambiguous.
 */
public enum ThousandsGrouping {
    /** Grouping is common, as in amounts of money that a spreadsheet has formatted. */
    COMMON,

    /** Grouping is rare, as in measurements that a program has written. */
    RARE
}
