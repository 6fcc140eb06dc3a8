// Lockstep's random generator @NAME@ for CUDA C++. MIT licence.
// It includes nothing, and builds with nvcc and NVRTC. No compiler option changes its numbers.
//
@USAGE@
#ifndef LOCKSTEP_RANDOM_@NAME@
#define LOCKSTEP_RANDOM_@NAME@

namespace lockstep {
// With two generators' headers in one file, put this name after lockstep::.
inline namespace @NAME@ {

namespace detail {
@PHILOX@
}  // namespace detail

@DISTRIBUTIONS@

@GENERATOR@

}  // namespace @NAME@
}  // namespace lockstep

#endif
