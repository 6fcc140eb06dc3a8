/**
 * The CUDA driver API and NVRTC, called through FFM. A {@link dev.lockstep.runtime.cuda.Gpu} makes buffers, streams,
 * events and kernels. Whoever asks for a buffer, stream, event or graph owns it and closes it.
 */
package dev.lockstep.runtime.cuda;
