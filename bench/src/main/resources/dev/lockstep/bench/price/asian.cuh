// An arithmetic Asian call with nothing general about it: a path for each thread, with the hardware's exponential.

struct Asian {
    float logGrowth = 0, sum = 0;

    // The drift and deviation are in powers of two, which spares the exponential its multiplication.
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

    // For a spot and a strike of 1.
    __device__ __forceinline__ float payoff() const {
        return fmaxf(sum * (1.0f / DATES) - 1, 0);
    }
};
