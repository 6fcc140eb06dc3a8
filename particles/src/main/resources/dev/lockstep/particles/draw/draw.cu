// Draws particles in any layout, with the same arithmetic as CpuParticleCanvas.java and Projection.java.
// GpuParticleCanvas.java launches these kernels.
//
// Each pixel has a 64-bit accumulator, or cell, which is 0 between frames. Sprites add to it. Balls take the maximum
// with a key that holds their nearness and palette index. Java defines the constants of DrawSettings.java, and
// MAX_THREAD_RADIUS.
using u64 = unsigned long long;
using i64 = long long;

#define DEVICE __device__ __forceinline__

constexpr float SMALLEST_DISC = 0.8f, LARGEST_FLOAT = 3.40282347e38f;

// The fields of DrawSettings.java, and the byte offset of each column of particle 0. An absent column has the offset
// -1.
struct Shot {
    i64 stride, position[3], velocity[3], value, whole;
    double target[3];
    float right[3], up[3], forward[3];
    float distance, focal, near, radius, widest, low, scale;
    int width, height, solid, thresholds[LIGHTS - 1];
};

DEVICE float along(const float* axis, float x, float y, float z) { return x * axis[0] + y * axis[1] + z * axis[2]; }

// Reads a column's value minus an origin. The origin is subtracted before the value is rounded to a float.
DEVICE float read(const char* particle, i64 column, double origin = 0) {
    return float(*reinterpret_cast<const double*>(particle + column) - origin);
}

DEVICE int hueOf(const Shot& shot, const char* particle) {
    float value;
    if (shot.value < 0) {
        const float vx = read(particle, shot.velocity[0]), vy = read(particle, shot.velocity[1]),
                    vz = read(particle, shot.velocity[2]);
        value = sqrtf(vx * vx + vy * vy + vz * vz);
    } else {
        value = read(particle, shot.value);
    }
    const bool isShare = shot.whole >= 0 && read(particle, shot.whole) <= LARGEST_FLOAT;
    const float share = isShare ? value / read(particle, shot.whole) : (value - shot.low) * shot.scale;
    return share >= 1 ? HUES - 1 : share > 0 ? min(HUES - 1, int(share * HUES)) : 0;
}

// Draws the point (u, v) of a disc of radius 1, where `zSquared` is 1 - u² - v².
DEVICE void put(const Shot& shot, u64* cell, int hue, float depth, float u, float v, float rest) {
    if (!shot.solid) {
        const u64 weight = 1 + int(rest * (WEIGHT - 1));
        atomicAdd(cell, weight << WEIGHT_SHIFT | weight * hue);
        return;
    }
    const float height = sqrtf(rest), lit = 0.75f * height - 0.4f * u - 0.5f * v;
    const int light = lit > 0 ? min(LIGHTS - 1, int((0.5f * lit + 0.5f * lit * lit) * (LIGHTS - 0.5f))) : 0;
    const u64 nearness = 0x7FFFFFFF - __float_as_int(depth - shot.radius * height);
    const u64 key = nearness << 8 | (FIRST_INDEX + hue * LIGHTS + light);
    // Most balls are hidden, and a load that shows this is cheaper than the atomic.
    if (__ldcg(cell) < key) atomicMax(cell, key);
}

// A particle projected onto the screen.
struct Disc {
    float x, y, r, depth;
    int hue;
    bool shows;

    DEVICE Disc(const Shot& shot, const char* particle) {
        const float px = read(particle, shot.position[0], shot.target[0]),
                    py = read(particle, shot.position[1], shot.target[1]),
                    pz = read(particle, shot.position[2], shot.target[2]);
        hue = hueOf(shot, particle);
        depth = along(shot.forward, px, py, pz) + shot.distance;
        const float scale = shot.focal / depth;
        x = 0.5f * shot.width + along(shot.right, px, py, pz) * scale;
        y = 0.5f * shot.height - along(shot.up, px, py, pz) * scale;
        r = fminf(shot.radius * scale, shot.widest);
        const float reach = r < SMALLEST_DISC ? 0 : r;
        shows = depth > shot.near + shot.radius && x >= -reach && x < shot.width + reach && y >= -reach && y < shot.height + reach;
    }

    // Draws this thread's pixels of the disc: the one at offset `own` in each rectangle of `stride` pixels.
    DEVICE void paint(const Shot& shot, u64* cells, int2 own, int2 stride) const {
        const int width = shot.width, height = shot.height;
        const float inverse = 1 / r;
        for (int row = max(0, int(y - r)) + own.y; row <= min(height - 1, int(y + r)); row += stride.y) {
            const float v = (row + 0.5f - y) * inverse;
            for (int column = max(0, int(x - r)) + own.x; column <= min(width - 1, int(x + r)); column += stride.x) {
                const float u = (column + 0.5f - x) * inverse, rest = 1 - u * u - v * v;
                if (rest > 0) put(shot, &cells[row * width + column], hue, depth, u, v, rest);
            }
        }
    }
};

// Draws particles into the accumulators, with a thread for each slot in [from, to). A ball can cover millions of
// pixels, so one whose radius exceeds MAX_THREAD_RADIUS is only appended to `large`, a list of slots whose first word
// is its length.
extern "C" __global__ void expose(const Shot* __restrict__ given, const char* __restrict__ particles, int from, int to,
                                  u64* cells, unsigned* large) {
    const Shot& shot = *given;
    const i64 slot = from + i64(blockIdx.x) * blockDim.x + threadIdx.x;
    if (slot >= to) return;
    const Disc disc(shot, particles + slot * shot.stride);
    if (!disc.shows) return;
    if (disc.r < SMALLEST_DISC) {
        put(shot, &cells[int(disc.y) * shot.width + int(disc.x)], disc.hue, disc.depth, 0, 0, 1);
    } else if (disc.r > LARGEST_ALONE) {
        large[1 + atomicAdd(large, 1)] = unsigned(slot);
    } else {
        disc.paint(shot, cells, {0, 0}, {1, 1});
    }
}

// Draws the large balls, with a block of any shape for each of the listed slots.
extern "C" __global__ void exposeLarge(const Shot* __restrict__ given, const char* __restrict__ particles,
                                       const unsigned* __restrict__ slots, u64* cells) {
    const Shot& shot = *given;
    Disc(shot, particles + slots[blockIdx.x] * shot.stride)
        .paint(shot, cells, {int(threadIdx.x), int(threadIdx.y)}, {int(blockDim.x), int(blockDim.y)});
}

DEVICE int glow(const Shot& shot, u64 cell) {
    const u64 weight = max(1ull, cell >> WEIGHT_SHIFT);
    const int hue = min(HUES - 1, int(float(cell & ((1ull << WEIGHT_SHIFT) - 1)) / float(weight) + 0.5f));
    int light = 0;
    for (int i = 0; i < LIGHTS - 1; i++) light += weight >= shot.thresholds[i];
    return FIRST_INDEX + hue * LIGHTS + light;
}

// Converts the accumulators to palette indexes and clears them, with a thread for each pixel.
extern "C" __global__ void develop(const Shot* __restrict__ shot, u64* cells, unsigned char* pixels) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= shot->width * shot->height) return;
    const u64 cell = cells[i];
    if (cell != 0) cells[i] = 0;
    pixels[i] = cell == 0 || shot->solid ? cell & 0xFF : glow(*shot, cell);
}
