// Warp w takes case w, and writes the bits of the values that known-answers.txt describes. Blocks have up to 8 warps.
#include "lockstep_random.cuh"

using Bits = unsigned long long;

struct Case {
    Bits seed, stream, calls;
};

constexpr int ROUNDS = 8, KINDS = 5, VALUES = ROUNDS * KINDS * 32;

__device__ unsigned threadInBlock() { return threadIdx.y * blockDim.x + threadIdx.x; }
__device__ unsigned threadInGrid() { return blockIdx.x * blockDim.x * blockDim.y + threadInBlock(); }

template <class Random>
__device__ void draw(Random& random, Bits* values, int firstRound, int endRound) {
    __shared__ lockstep::NormalTable table;
    table.load();
    for (int round = firstRound; round < endRound; round++) {
        Bits* out = values + threadInGrid() / 32 * VALUES + round * KINDS * 32 + threadInGrid() % 32;
        out[0] = random.word();
        out[32] = random.word64();
        out[64] = __float_as_uint(random.uniform());
        out[96] = __double_as_longlong(random.uniformDouble());
        out[128] = __float_as_uint(round % 2 == 0 ? random.normal() : random.normal(table));
    }
}

#if PHILOX || MWC

// Gives each lane the words of a stream that it would get from a warp generator.
struct Dealer {
    Case given;

    __device__ unsigned at(Bits position) const {
#if MWC
        return lockstep::ThreadGenerator(given.seed, given.stream, position).word();
#else
        const uint4 four = lockstep::philoxWords(given.seed, given.stream, position / 4);
        const unsigned words[] = {four.x, four.y, four.z, four.w};
        return words[position % 4];
#endif
    }

    __device__ unsigned word() { return at(32 * given.calls++ + threadInGrid() % 32); }

    __device__ Bits word64() {
        const Bits position = 32 * given.calls + threadInGrid() % 32 * 2;
        given.calls += 2;
        return Bits(at(position + 1)) << 32 | at(position);
    }

    __device__ float uniform() { return lockstep::toUniform(word()); }
    __device__ double uniformDouble() { return lockstep::toUniformDouble(word64()); }
    __device__ float normal() { return lockstep::toNormal(word()); }
    __device__ float normal(const lockstep::NormalTable& table) { return table.toNormal(word()); }
};

extern "C" __global__ void byPosition(Bits* values, const Case* cases) {
    Dealer dealer = {cases[threadInGrid() / 32]};
    draw(dealer, values, 0, ROUNDS);
}

#else

__device__ lockstep::Generator started(Case given) {
    lockstep::Generator random(given.seed, given.stream);
    random.skip(given.calls);
    return random;
}

extern "C" __global__ void byShuffle(Bits* values, const Case* cases) {
    lockstep::Generator random = started(cases[threadInGrid() / 32]);
    draw(random, values, 0, ROUNDS);
}

extern "C" __global__ void byMailbox(Bits* values, const Case* cases) {
    __shared__ lockstep::Mailbox mailboxes[8];
    const Case given = cases[threadInGrid() / 32];
    lockstep::SharedGenerator random(given.seed, given.stream, mailboxes[threadInBlock() / 32]);
    random.skip(given.calls);
    draw(random, values, 0, ROUNDS);
}

extern "C" __global__ void save(Bits* values, const Case* cases, lockstep::Generator* saved) {
    lockstep::Generator random = started(cases[threadInGrid() / 32]);
    draw(random, values, 0, 3);
    saved[threadInGrid()] = random;
}

extern "C" __global__ void resumed(Bits* values, const Case*, lockstep::Generator* saved) {
    lockstep::Generator random = saved[threadInGrid()];
    draw(random, values, 3, ROUNDS);
}

#endif
