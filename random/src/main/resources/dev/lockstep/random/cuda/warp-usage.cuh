//     __global__ void draw(float* out, unsigned long long seed) {
//         const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
//         lockstep::Generator random(seed, thread / 32);  // one stream for each warp
//         out[thread] = random.normal();
//     }
//
// A warp's 32 lanes share one generator. ALL 32 MUST MAKE EVERY CALL TOGETHER, with the same seed, stream and skip: use
// whole warps in a block, and where a lane has no need of a number, draw it and drop it. Call number c gives lane l
// value 32c + l of the stream. Define LOCKSTEP_CHECKED before this header to trap on a call that breaks the rule.
//
// Where threads diverge, use ThreadGenerator, which has the same calls and no such rule.
