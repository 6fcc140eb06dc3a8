//     __global__ void draw(double* out, unsigned long long seed) {
//         const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
//         lockstep::ThreadGenerator random(seed, thread);  // one stream for each thread
//         out[thread] = random.uniform() < 0.5f ? random.normalDouble() : random.gamma(2.5);
//     }
//
// Any thread may call it at any time. Define LOCKSTEP_CHECKED before this header to trap on a parameter out of range.
