/** The GPU engine, which compiles each program once, and runs all options that share it in one launch. */
package dev.lockstep.pricing.engine.gpu;
