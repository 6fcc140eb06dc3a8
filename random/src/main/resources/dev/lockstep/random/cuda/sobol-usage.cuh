//     __global__ void draw(float2* out, unsigned long long seed) {
//         const unsigned point = blockIdx.x * blockDim.x + threadIdx.x;
//         lockstep::Sobol plain(lockstep::sobolDirections(0), point);
//         lockstep::ScrambledSobol scrambled(lockstep::sobolDirections(0), 0, seed, 0, point);  // dimension 0, stream 0
//         out[point] = {plain.uniform(), scrambled.uniform()};
//     }
//
// An object walks through the points of one dimension. Any thread may call it at any time.
