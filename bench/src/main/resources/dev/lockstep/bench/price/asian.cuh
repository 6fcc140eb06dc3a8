// One path of an arithmetic Asian call, specialised for this option. It uses the hardware's approximate exponential.

struct Asian {
    float logGrowth = 0, sum = 0;

    // The drift and deviation are base-2 logarithms, which saves a multiplication in each exponential.
    __device__ __forceinline__ void step(float4 normals, float drift, float deviation) {
        const float each[] = {normals.x, normals.y, normals.z, normals.w};
#pragma unroll
        for (float normal : each) {
            logGrowth += fmaf(normal, deviation, drift);
            float growth;
            asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(growth) : "f"(logGrowth));
            sum += growth;
        }
    }

    // Returns the payoff for a spot and a strike of 1.
    __device__ __forceinline__ float payoff() const {
        return fmaxf(sum * (1.0f / DATES) - 1, 0);
    }
};
