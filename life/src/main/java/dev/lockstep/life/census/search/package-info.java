/**
 * Runs a census on this machine: checks the rule, chooses the device, schedules batches, and measures the longest
 * lifespans.
 */
package dev.lockstep.life.census.search;
