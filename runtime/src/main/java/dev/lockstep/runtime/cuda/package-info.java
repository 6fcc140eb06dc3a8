/**
 * Bindings for the CUDA driver API and NVRTC, through Java's foreign function API. A {@link
 * dev.lockstep.runtime.cuda.Gpu} creates buffers, streams, events and kernels. Whoever asks for a buffer, stream, event
 * or graph owns it and must close it.
 */
package dev.lockstep.runtime.cuda;
