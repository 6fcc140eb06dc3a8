// Draws particles in any layout, with the same arithmetic as CpuParticleCanvas.java and Projection.java.
// GpuParticleCanvas.java launches these kernels.
//
// Each pixel has a 64-bit accumulator, or cell, which is 0 between frames. Sprites add to it. Balls take the maximum
// with a key that holds their nearness and palette index. Java defines the constants of DrawSettings.java, and
// MAX_THREAD_RADIUS.
using u64 = unsigned long long;
using i64 = long long;

#define DEVICE __device__ __forceinline__

constexpr float MIN_DISC_RADIUS = 0.8f, MAX_FLOAT = 3.40282347e38f;

// The fields of DrawSettings.java, and the byte offset of each column of particle 0. An absent column has the offset
// -1.
struct DrawSettings {
    i64 stride, position[3], velocity[3], value, divisorColumn;
    double target[3];
    float right[3], up[3], forward[3];
    float distance, focal, near, radius, maxPixelRadius, low, scale;
    int width, height, solid, thresholds[LIGHT_LEVELS - 1];
};

DEVICE float along(const float* axis, float x, float y, float z) { return x * axis[0] + y * axis[1] + z * axis[2]; }

// Reads a column's value minus an origin. The origin is subtracted before the value is rounded to a float.
DEVICE float read(const char* particle, i64 column, double origin = 0) {
    return float(*reinterpret_cast<const double*>(particle + column) - origin);
}

DEVICE int hueOf(const DrawSettings& settings, const char* particle) {
    float value;
    if (settings.value < 0) {
        const float vx = read(particle, settings.velocity[0]), vy = read(particle, settings.velocity[1]),
                    vz = read(particle, settings.velocity[2]);
        value = sqrtf(vx * vx + vy * vy + vz * vz);
    } else {
        value = read(particle, settings.value);
    }
    const bool isFraction = settings.divisorColumn >= 0 && read(particle, settings.divisorColumn) <= MAX_FLOAT;
    const float fraction =
        isFraction ? value / read(particle, settings.divisorColumn) : (value - settings.low) * settings.scale;
    return fraction >= 1 ? HUES - 1 : fraction > 0 ? min(HUES - 1, int(fraction * HUES)) : 0;
}

// Draws the point (u, v) of a disc of radius 1, where `zSquared` is 1 - u² - v².
DEVICE void put(const DrawSettings& settings, u64* cell, int hue, float depth, float u, float v, float zSquared) {
    if (!settings.solid) {
        const u64 weight = 1 + int(zSquared * (WEIGHT - 1));
        atomicAdd(cell, weight << WEIGHT_SHIFT | weight * hue);
        return;
    }
    const float height = sqrtf(zSquared), lit = 0.75f * height - 0.4f * u - 0.5f * v;
    const int light = lit > 0 ? min(LIGHT_LEVELS - 1, int((0.5f * lit + 0.5f * lit * lit) * (LIGHT_LEVELS - 0.5f))) : 0;
    const u64 nearness = 0x7FFFFFFF - __float_as_int(depth - settings.radius * height);
    const u64 key = nearness << 8 | (FIRST_INDEX + hue * LIGHT_LEVELS + light);
    // Most balls are hidden, and a load that shows this is cheaper than the atomic.
    if (__ldcg(cell) < key) atomicMax(cell, key);
}

// A particle projected onto the screen.
struct Disc {
    float x, y, r, depth;
    int hue;
    bool shows;

    DEVICE Disc(const DrawSettings& settings, const char* particle) {
        const float px = read(particle, settings.position[0], settings.target[0]),
                    py = read(particle, settings.position[1], settings.target[1]),
                    pz = read(particle, settings.position[2], settings.target[2]);
        hue = hueOf(settings, particle);
        depth = along(settings.forward, px, py, pz) + settings.distance;
        const float scale = settings.focal / depth;
        x = 0.5f * settings.width + along(settings.right, px, py, pz) * scale;
        y = 0.5f * settings.height - along(settings.up, px, py, pz) * scale;
        r = fminf(settings.radius * scale, settings.maxPixelRadius);
        const float margin = r < MIN_DISC_RADIUS ? 0 : r;
        shows = depth > settings.near + settings.radius && x >= -margin && x < settings.width + margin &&
                y >= -margin && y < settings.height + margin;
    }

    // Draws this thread's pixels of the disc: the one at offset `own` in each rectangle of `stride` pixels.
    DEVICE void paint(const DrawSettings& settings, u64* cells, int2 own, int2 stride) const {
        const int width = settings.width, height = settings.height;
        const float inverse = 1 / r;
        for (int row = max(0, int(y - r)) + own.y; row <= min(height - 1, int(y + r)); row += stride.y) {
            const float v = (row + 0.5f - y) * inverse;
            for (int column = max(0, int(x - r)) + own.x; column <= min(width - 1, int(x + r)); column += stride.x) {
                const float u = (column + 0.5f - x) * inverse, zSquared = 1 - u * u - v * v;
                if (zSquared > 0) put(settings, &cells[row * width + column], hue, depth, u, v, zSquared);
            }
        }
    }
};

// Draws particles into the accumulators, with a thread for each slot in [from, to). A ball can cover millions of
// pixels, so one whose radius exceeds MAX_THREAD_RADIUS is only appended to `large`, a list of slots whose first word
// is its length.
extern "C" __global__ void rasterise(const DrawSettings* __restrict__ given, const char* __restrict__ particles,
                                     int from, int to, u64* cells, unsigned* large) {
    const DrawSettings& settings = *given;
    const i64 slot = from + i64(blockIdx.x) * blockDim.x + threadIdx.x;
    if (slot >= to) return;
    const Disc disc(settings, particles + slot * settings.stride);
    if (!disc.shows) return;
    if (disc.r < MIN_DISC_RADIUS) {
        put(settings, &cells[int(disc.y) * settings.width + int(disc.x)], disc.hue, disc.depth, 0, 0, 1);
    } else if (disc.r > MAX_THREAD_RADIUS) {
        large[1 + atomicAdd(large, 1)] = unsigned(slot);
    } else {
        disc.paint(settings, cells, {0, 0}, {1, 1});
    }
}

// Draws the large balls, with a block of any shape for each of the listed slots.
extern "C" __global__ void rasteriseLarge(const DrawSettings* __restrict__ given, const char* __restrict__ particles,
                                          const unsigned* __restrict__ slots, u64* cells) {
    const DrawSettings& settings = *given;
    Disc(settings, particles + slots[blockIdx.x] * settings.stride)
        .paint(settings, cells, {int(threadIdx.x), int(threadIdx.y)}, {int(blockDim.x), int(blockDim.y)});
}

DEVICE int spriteIndex(const DrawSettings& settings, u64 cell) {
    const u64 weight = max(1ull, cell >> WEIGHT_SHIFT);
    const int hue = min(HUES - 1, int(float(cell & ((1ull << WEIGHT_SHIFT) - 1)) / float(weight) + 0.5f));
    int light = 0;
    for (int i = 0; i < LIGHT_LEVELS - 1; i++) light += weight >= settings.thresholds[i];
    return FIRST_INDEX + hue * LIGHT_LEVELS + light;
}

// Converts the accumulators to palette indexes and clears them, with a thread for each pixel.
extern "C" __global__ void resolvePixels(const DrawSettings* __restrict__ settings, u64* cells, unsigned char* pixels) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= settings->width * settings->height) return;
    const u64 cell = cells[i];
    if (cell != 0) cells[i] = 0;
    pixels[i] = cell == 0 || settings->solid ? cell & 0xFF : spriteIndex(*settings, cell);
}
