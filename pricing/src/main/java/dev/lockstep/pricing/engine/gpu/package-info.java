/** The GPU engine. It compiles each program once, and runs all options that share a program in one launch. */
package dev.lockstep.pricing.engine.gpu;
