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

// The GPU serves eight lanes' loads of 16 bytes at a time. Each of the eight has a copy of the cubic in banks of its own, so
// none waits for another.
constexpr unsigned CUBIC_COPIES = 8, CUBIC_ROW_SHIFT = 7;

#define LOCKSTEP_COPIES(...) {__VA_ARGS__}, {__VA_ARGS__}, {__VA_ARGS__}, {__VA_ARGS__}, \
                             {__VA_ARGS__}, {__VA_ARGS__}, {__VA_ARGS__}, {__VA_ARGS__}
static __device__ const __align__(128) float4 CUBICS[CUBIC_COUNT * CUBIC_COPIES] = {
@CUBICS@
};
#undef LOCKSTEP_COPIES

__device__ __forceinline__ unsigned threadInBlock() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

__device__ __forceinline__ float quantile(const float4* cubics, unsigned word) {
    const float distance = __int2float_rn(int(word)), x = fabsf(distance);
    // In bytes, the place takes one shift and one three-input gate.
    const unsigned piece = __float_as_uint(distance) >> (CUBIC_SHIFT - CUBIC_ROW_SHIFT);
    const unsigned place = (piece & (CUBIC_COUNT - 1) << CUBIC_ROW_SHIFT) | threadInBlock() % CUBIC_COPIES * 16;
    const float4 cubic = *reinterpret_cast<const float4*>(reinterpret_cast<const char*>(cubics) + place);
    const float lower = __fmaf_rn(__fmaf_rn(__fmaf_rn(cubic.w, x, cubic.z), x, cubic.y), x, cubic.x);
    return __uint_as_float(__float_as_uint(lower) ^ (__float_as_uint(distance) & 0x80000000u));
}
}  // namespace detail

// A standard normal, between -6.34 and 6.24.
__device__ __forceinline__ float toNormal(unsigned word) { return detail::quantile(detail::CUBICS, word); }

// The same normals, faster, for 32 KiB of shared memory. Declare one __shared__, and have the whole block call load().
class NormalTable {
public:
    __device__ __forceinline__ void load() {
        using namespace detail;
        for (unsigned i = detail::threadInBlock(); i < CUBIC_COUNT * CUBIC_COPIES; i += blockDim.x * blockDim.y * blockDim.z) {
            cubics[i] = CUBICS[i / CUBIC_COPIES * CUBIC_COPIES];
        }
        __syncthreads();
    }

    __device__ __forceinline__ float toNormal(unsigned word) const { return detail::quantile(cubics, word); }

private:
    float4 cubics[detail::CUBIC_COUNT * detail::CUBIC_COPIES];
};
