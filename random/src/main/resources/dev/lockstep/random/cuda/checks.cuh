namespace detail {
// Traps in a checked build if the condition is false.
__device__ __forceinline__ void require(bool condition) {
#ifdef LOCKSTEP_CHECKED
    if (!condition) __trap();
#else
    (void)condition;
#endif
}
}  // namespace detail
