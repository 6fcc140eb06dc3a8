// These follow exp and log in PortableMath.java line for line. The Java side supplies the constants.

__device__ __forceinline__ float portableExp(float x) {
    const float rounded = fmaf(x, LOG2_E, ROUNDER);
    const float f = fmaf(x, LOG2_E, ROUNDER - rounded);
    const float high = fmaf(fmaf(fmaf(f, E6, E5), f, E4), f, E3);
    const float power = fmaf(fmaf(fmaf(high, f, E2), f, E1), f, 1);
    return __uint_as_float(__float_as_uint(power) + (__float_as_uint(rounded) << FRACTION_BITS));
}

__device__ __forceinline__ float portableLog(float x) {
    const int exponent = int(__float_as_uint(x) - ROOT_HALF) >> FRACTION_BITS;
    const float m = __uint_as_float(__float_as_uint(x) - (unsigned(exponent) << FRACTION_BITS));
    const float s = (m - 1) / (m + 1);
    const float t = s * s;
    const float series = fmaf(fmaf(fmaf(fmaf(t, L9, L7), t, L5), t, L3), t, 2);
    return fmaf(float(exponent), LN_2, s * series);
}
