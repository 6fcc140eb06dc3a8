// @SET@
namespace warp_detail {
constexpr int LANES = 32;
constexpr int DEPTH = @DEPTH@;  // words of state in a lane
constexpr int POLYNOMIAL_WORDS = LANES * DEPTH;

static __device__ const unsigned ROTATIONS[LANES] = {
@ROTATIONS@
};

static __device__ const unsigned MASKS[LANES] = {
@MASKS@
};

// x^(2^k) modulo the step's characteristic polynomial, for each k from FIRST_JUMP up.
constexpr int FIRST_JUMP = @FIRST_JUMP@;
static __device__ const unsigned JUMPS[(64 - FIRST_JUMP) * POLYNOMIAL_WORDS] = {
@JUMPS@
};
}  // namespace warp_detail
