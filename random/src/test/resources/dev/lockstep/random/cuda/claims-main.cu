// A host program around either form of the kernel. It prints each year's loss exactly.
#include <cstdio>

#include "claims.cu"

__managed__ double totals[YEARS];

int main() {
    losses<<<(YEARS + 255) / 256, 256>>>(totals, YEARS, 42);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    for (double loss : totals) printf("%a\n", loss);
}
