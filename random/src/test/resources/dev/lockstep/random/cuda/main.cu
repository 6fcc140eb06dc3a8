// A host program around known-answers.cu: it reads WARPS cases from the file "cases", and writes the file "values".
#include <cstdio>

#include "known-answers.cu"

__managed__ Case allCases[WARPS];
__managed__ Bits allValues[WARPS * VALUES];

int main() {
    FILE* in = fopen("cases", "rb");
    if (in == nullptr || fread(allCases, sizeof allCases, 1, in) != 1) return 1;
    byMailbox<<<WARPS / 4, 128>>>(allValues, allCases);
    if (cudaDeviceSynchronize() != cudaSuccess) return 2;
    FILE* out = fopen("values", "wb");
    return out == nullptr || fwrite(allValues, sizeof allValues, 1, out) != 1 || fclose(out) != 0;
}
