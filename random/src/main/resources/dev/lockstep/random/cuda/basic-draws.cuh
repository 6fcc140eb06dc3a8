namespace detail {
// The uniforms and float normals of every generator. `Source` supplies word() and word64().
template <class Source>
class BasicDraws {
public:
    __device__ __forceinline__ float uniform() { return toUniform(source().word()); }

    __device__ __forceinline__ double uniformDouble() { return toUniformDouble(source().word64()); }

    __device__ __forceinline__ float normal() { return toNormal(source().word()); }

    __device__ __forceinline__ float normal(const NormalTable& table) { return table.toNormal(source().word()); }

protected:
    __device__ __forceinline__ Source& source() { return static_cast<Source&>(*this); }
};
}  // namespace detail
