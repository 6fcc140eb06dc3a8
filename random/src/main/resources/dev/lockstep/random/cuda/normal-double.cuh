// The twin of DoubleNormal.java, which explains the method.
namespace detail {
constexpr unsigned NORMAL_NODE_COUNT = 2048, NORMAL_NODE_SHIFT = 15;

// The quantile at the centre of each piece, and its slope.
static __device__ const double2 NORMAL_NODES[NORMAL_NODE_COUNT] = {
@NODES@
};

// An instruction can read these from constant memory. As literals, each would take two more instructions to load.
static __constant__ double NORMAL_T0[] = {1, 1.0 / 2, 1.0 / 3, 1.0 / 4, 1.0 / 5, 1.0 / 6, 1.0 / 7},
                           NORMAL_T2[] = {1.0 / 6, 7.0 / 24, 23.0 / 60, 163.0 / 360, 71.0 / 140},
                           NORMAL_T4[] = {7.0 / 120, 127.0 / 720, 29.0 / 84}, NORMAL_T6 = 127.0 / 5040;
}  // namespace detail

// A standard normal, between -9.09 and 9.09.
__device__ __forceinline__ double toNormalDouble(unsigned long long word) {
    using namespace detail;
    const double distance = __ll2double_rn((long long)(word | 1));
    const unsigned high = __double2hiint(distance), sign = high & 0x80000000u;
    const double2 node = NORMAL_NODES[(high >> NORMAL_NODE_SHIFT) % NORMAL_NODE_COUNT];
    const double centre = __hiloint2double((high & ~0u << NORMAL_NODE_SHIFT) | 1u << (NORMAL_NODE_SHIFT - 1), 0);
    const Strict t = (Strict(fabs(distance)) - fabs(centre)) * node.y, a = t * node.x;
    const Strict series =
        polynomial(t * t, polynomial(a, NORMAL_T0), polynomial(a, NORMAL_T2), polynomial(a, NORMAL_T4), NORMAL_T6);
    const double lower = fused(t, series, node.x).value;
    return __hiloint2double(__double2hiint(lower) ^ sign, __double2loint(lower));
}
