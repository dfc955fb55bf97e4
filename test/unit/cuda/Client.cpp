// A library that reaches the driver as a static CUDA runtime does.
#include <dlfcn.h>

void *openDriver() { return dlopen("libcuda.so.1", RTLD_NOW); }
