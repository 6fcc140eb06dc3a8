/**
 * Reads and writes portfolio files for {@code Portfolio}. A {@code PortfolioTable} holds the rows as text,
 * {@code ParsedRows} turns each row into an option or an error, and {@code PortfolioCsv} writes the rows back with
 * their results.
 */
package dev.lockstep.pricing.portfolio;
