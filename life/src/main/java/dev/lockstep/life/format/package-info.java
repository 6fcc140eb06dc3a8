/**
 * What the pattern readers and writers share: the content that they exchange, their limits, apgcodes and the built-in
 * patterns. docs/formats.md describes the formats.
 */
package dev.lockstep.life.format;
