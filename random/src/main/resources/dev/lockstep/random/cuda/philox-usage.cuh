//     __global__ void draw(float* out, unsigned long long seed) {
//         const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
//         const uint4 words = lockstep::philoxWords(seed, 0, thread);  // words 4 * thread to 4 * thread + 3 of stream 0
//         out[thread] = lockstep::toNormal(words.x);
//     }
//
// Any thread may ask for any words in any order. PhiloxGenerator draws a stream's values one after another.
