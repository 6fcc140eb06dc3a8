// Kernels that show whether arguments, launch shapes, constants and textures arrive. One thread handles one value.

__constant__ int offset;

extern "C" __global__ void add(int* values, int count, int amount) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] += amount;
}

// One thread.
extern "C" __global__ void echo(long long* out, int narrow, long long wide, float real) {
    out[0] = narrow;
    out[1] = wide;
    out[2] = (long long)(real * 4.0f);
    out[3] = offset;
}

// A 2D launch that covers the texture exactly. Each texel is replaced by the one above and to the left of it.
extern "C" __global__ void shift(unsigned char* out, cudaTextureObject_t in, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    out[y * width + x] = tex2D<unsigned char>(in, (x - 0.5f) / width, (y - 0.5f) / height);
}
