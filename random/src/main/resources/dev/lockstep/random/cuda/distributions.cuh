// An odd multiple of 2^-24, so never 0 or 1.
__device__ __forceinline__ float toUniform(unsigned word) {
    return __uint2float_rn(word >> 8 | 1) * (1.0f / (1 << 24));
}

// An odd multiple of 2^-53, so never 0 or 1.
__device__ __forceinline__ double toUniformDouble(unsigned long long word) {
    return __ull2double_rn(word >> 11 | 1) * (1.0 / (1ull << 53));
}

// A normal is the quantile of word / 2^32. As a signed number, the word is its distance from the nearer end. The
// exponent and three fraction bits of that distance pick a cubic, so the pieces shrink as the tail steepens.
namespace detail {
constexpr unsigned CUBIC_COUNT = 256, CUBIC_SHIFT = 20;

static __device__ const float4 CUBICS[CUBIC_COUNT] = {
@CUBICS@
};

__device__ __forceinline__ float quantile(float4 cubic, float distance) {
    const float x = fabsf(distance);
    const float lower = __fmaf_rn(__fmaf_rn(__fmaf_rn(cubic.w, x, cubic.z), x, cubic.y), x, cubic.x);
    return __uint_as_float(__float_as_uint(lower) ^ (__float_as_uint(distance) & 0x80000000u));
}
}  // namespace detail

// A standard normal, between -6.34 and 6.24.
__device__ __forceinline__ float toNormal(unsigned word) {
    const float distance = __int2float_rn(int(word));
    const unsigned piece = (__float_as_uint(distance) >> detail::CUBIC_SHIFT) % detail::CUBIC_COUNT;
    return detail::quantile(detail::CUBICS[piece], distance);
}

// The same normals, faster, for 32 KiB of shared memory. Declare one __shared__, and have the whole block call load().
class NormalTable {
public:
    __device__ __forceinline__ void load() {
        for (unsigned i = thread(); i < detail::CUBIC_COUNT * COPIES; i += blockDim.x * blockDim.y * blockDim.z) {
            copies[i] = detail::CUBICS[i / COPIES];
        }
        __syncthreads();
    }

    __device__ __forceinline__ float toNormal(unsigned word) const {
        const float distance = __int2float_rn(int(word));
        // In bytes, the place takes one shift and one three-input gate.
        const unsigned piece = __float_as_uint(distance) >> (detail::CUBIC_SHIFT - ROW_SHIFT);
        const unsigned place = (piece & (detail::CUBIC_COUNT - 1) << ROW_SHIFT) | thread() % COPIES * 16;
        return detail::quantile(*reinterpret_cast<const float4*>(reinterpret_cast<const char*>(copies) + place), distance);
    }

private:
    // Eight lanes load 16 bytes each at a time. Each has a copy in banks of its own, so none waits for another.
    static constexpr unsigned COPIES = 8, ROW_SHIFT = 7;

    static __device__ __forceinline__ unsigned thread() {
        return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    }

    float4 copies[detail::CUBIC_COUNT * COPIES];
};
