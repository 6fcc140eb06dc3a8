/** Runs a census on this machine: checks the rule, picks the device, and keeps its counter busy. */
package dev.lockstep.life.census.search;
