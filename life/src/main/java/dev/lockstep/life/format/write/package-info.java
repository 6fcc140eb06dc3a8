/**
 * Writes patterns as streams of text, with one {@link dev.lockstep.life.format.write.PatternWriter} for each format. A
 * writer's constructor refuses a pattern that its format cannot hold, so no byte is written in that case.
 */
package dev.lockstep.life.format.write;
