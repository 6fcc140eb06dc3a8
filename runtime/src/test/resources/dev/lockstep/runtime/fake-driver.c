// Stands in for libcuda.so.1, with one GPU that runs nothing, so that tests can make chosen calls fail.
//
// The variable FAKE_CUDA="cuModuleLoadData 218 2" makes the functions with that prefix return that status, after that
// many calls have succeeded. As with a real driver, a status from 700 to 719 other than 701 is then returned by all work in
// a context.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Atomic int sticky, calls;

// Changes the variable for a process that is running.
int setFault(const char* fault) {
    calls = 0;
    return setenv("FAKE_CUDA", fault, 1);
}

static int status(const char* function) {
    const char* fault = getenv("FAKE_CUDA");
    char prefix[64];
    int result, spared = 0;
    if (sticky && strncmp(function, "cuDevice", 8) != 0) return sticky;
    if (!fault || sscanf(fault, "%63s %d %d", prefix, &result, &spared) < 2) return 0;
    if (strncmp(function, prefix, strlen(prefix)) != 0 || calls++ < spared) return 0;
    if (result >= 700 && result <= 719 && result != 701) sticky = result;
    return result;
}

// Each function takes its arguments as words, and ignores those that it does not name.
#define DOES(name, work)                                \
    int name(intptr_t a, intptr_t b, intptr_t c) {      \
        const int result = status(#name);               \
        (void)a, (void)b, (void)c;                      \
        if (result == 0) { work; }                      \
        return result;                                  \
    }
#define SUCCEEDS(name) DOES(name, )
#define GIVES(name, type, value) DOES(name, *(type*)a = (value))
#define CREATES(name) GIVES(name, intptr_t, 1)

// An sm_86 GPU with 4 multiprocessors.
static int attribute(int which) { return which == 75 ? 8 : which == 76 ? 6 : which == 16 ? 4 : 0; }

int cuGetErrorName(int result, const char** name) {
    (void)result;
    *name = NULL;
    return 1;
}

// NVRTC asks the driver for its cache through this, and does without if it is "not supported".
int cuGetExportTable(void) { return 801; }

SUCCEEDS(cuInit)
GIVES(cuDriverGetVersion, int, 13000)
GIVES(cuDeviceGetCount, int, 1)
GIVES(cuDeviceGet, int, 0)
GIVES(cuDeviceGetAttribute, int, attribute((int)b))
GIVES(cuDeviceTotalMem_v2, size_t, (size_t)8 << 30)
DOES(cuDeviceGetName, strcpy((char*)a, "Fake"))
CREATES(cuDevicePrimaryCtxRetain)
int cuCtxPushCurrent_v2(void) { return 0; }
int cuCtxPopCurrent_v2(void) { return 0; }

DOES(cuMemGetInfo_v2, *(size_t*)a = *(size_t*)b = (size_t)8 << 30)
GIVES(cuMemAlloc_v2, void*, calloc(1, b))
GIVES(cuMemAllocHost_v2, void*, calloc(1, b))
DOES(cuMemFree_v2, free((void*)a))
DOES(cuMemFreeHost, free((void*)a))
DOES(cuMemcpyHtoDAsync_v2, memcpy((void*)a, (void*)b, c))
DOES(cuMemcpyDtoHAsync_v2, memcpy((void*)a, (void*)b, c))
DOES(cuMemcpyDtoDAsync_v2, memcpy((void*)a, (void*)b, c))
DOES(cuMemsetD8Async, memset((void*)a, (int)b, c))

CREATES(cuModuleLoadData)
CREATES(cuModuleGetFunction)
GIVES(cuFuncGetAttribute, int, 0)
GIVES(cuOccupancyMaxActiveBlocksPerMultiprocessor, int, 4)
SUCCEEDS(cuLaunchKernel)

CREATES(cuStreamCreate)
SUCCEEDS(cuStreamDestroy_v2)
SUCCEEDS(cuStreamSynchronize)
SUCCEEDS(cuStreamWaitEvent)
CREATES(cuEventCreate)
SUCCEEDS(cuEventDestroy_v2)
SUCCEEDS(cuEventRecord)
SUCCEEDS(cuEventSynchronize)
GIVES(cuEventElapsedTime, float, 1)

SUCCEEDS(cuStreamBeginCapture_v2)
SUCCEEDS(cuStreamEndCapture)
CREATES(cuGraphInstantiateWithFlags)
SUCCEEDS(cuGraphLaunch)
SUCCEEDS(cuGraphDestroy)
SUCCEEDS(cuGraphExecDestroy)
