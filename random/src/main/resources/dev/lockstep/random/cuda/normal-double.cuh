// The twin of DoubleNormal.java, which explains the method.
namespace detail {
constexpr unsigned NORMAL_NODE_COUNT = 2048, NORMAL_NODE_SHIFT = 15;

// The quantile at the centre of each piece, and its slope.
static __device__ const double2 NORMAL_NODES[NORMAL_NODE_COUNT] = {
@NODES@
};
}  // namespace detail

// A standard normal, between -9.09 and 9.09.
__device__ __forceinline__ double toNormalDouble(unsigned long long word) {
    using namespace detail;
    const double distance = __ll2double_rn((long long)(word | 1));
    const unsigned high = __double2hiint(distance), sign = high & 0x80000000u;
    const double2 node = NORMAL_NODES[(high >> NORMAL_NODE_SHIFT) % NORMAL_NODE_COUNT];
    const double centre = __hiloint2double((high & ~0u << NORMAL_NODE_SHIFT) | 1u << (NORMAL_NODE_SHIFT - 1), 0);
    const Strict t = (Strict(fabs(distance)) - fabs(centre)) * node.y, a = t * node.x;
    const Strict series = polynomial(t * t, polynomial(a, 1.0, 1.0 / 2, 1.0 / 3, 1.0 / 4, 1.0 / 5, 1.0 / 6, 1.0 / 7),
                                     polynomial(a, 1.0 / 6, 7.0 / 24, 23.0 / 60, 163.0 / 360, 71.0 / 140),
                                     polynomial(a, 7.0 / 120, 127.0 / 720, 29.0 / 84), 127.0 / 5040);
    const double lower = fused(t, series, node.x).value;
    return __hiloint2double(__double2hiint(lower) ^ sign, __double2loint(lower));
}
