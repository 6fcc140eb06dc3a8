// Lockstep's random generator @NAME@ for CUDA C++. MIT licence.
// It includes nothing, and builds with nvcc and NVRTC. No compiler option changes its numbers.
//
@USAGE@

// The headers of all generators have this first part.
#ifndef LOCKSTEP_RANDOM_CORE
#define LOCKSTEP_RANDOM_CORE

namespace lockstep {
inline namespace random_core {

@CORE@

}  // namespace random_core
}  // namespace lockstep

#endif

#ifndef LOCKSTEP_RANDOM_@NAME@
#define LOCKSTEP_RANDOM_@NAME@

namespace lockstep {
// With two generators' headers in one file, put this name after lockstep::.
inline namespace @NAME@ {
using namespace random_core;

@GENERATOR@

}  // namespace @NAME@
}  // namespace lockstep

#endif
