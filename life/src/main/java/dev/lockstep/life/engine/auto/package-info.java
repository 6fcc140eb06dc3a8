/**
 * Chooses the engine and the device for a job, and changes them during a run if another would be faster.
 *
 * <p>{@link EngineChooser} makes the first choice. {@link AutoEngine} then runs the job in time slices, and between two
 * slices asks {@link CostModel} whether to move the cells to another engine. Where HashLife cannot help,
 * {@link CycleDetector} looks for a period, so that whole periods can be skipped.
 *
 * <p>Measured times steer only these choices. Every engine gives the same cells, so a result never depends on a clock.
 */
package dev.lockstep.life.engine.auto;
