/** What every workload shares: the choice of device, progress and cancellation, and the time profile. */
package dev.lockstep.runtime;
