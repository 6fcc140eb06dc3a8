// The direction numbers of Stephen Joe and Frances Y. Kuo (new-joe-kuo-6.21201), under their licence:
//
@LICENCE@
constexpr unsigned SOBOL_DIMENSIONS = @DIMENSIONS@;

static __device__ const unsigned SOBOL_DIRECTIONS[SOBOL_DIMENSIONS * 32] = {
@DIRECTIONS@
};

// The 32 direction numbers of a dimension, counted from 0. Each has its bits in reverse order.
__device__ __forceinline__ const unsigned* sobolDirections(unsigned dimension) {
    random_core::detail::require(dimension < SOBOL_DIMENSIONS);
    return SOBOL_DIRECTIONS + 32 * dimension;
}
