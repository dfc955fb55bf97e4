#include <hip/hip_runtime_api.h>

#include <dlfcn.h>
#include <stdio.h>

int main(int Count, char **Arguments) {
  void *Library = dlopen(Arguments[Count - 1], RTLD_LAZY);
  if (!Library)
    return puts(dlerror());
  const char *(*AmdName)(int) = dlsym(Library, "hipGetErrorName");
  for (int Code = 0; Code < 2000; ++Code)
    if (strcmp(AmdName(Code), hipGetErrorName(Code)) != 0)
      printf("%s differs from %s\n", hipGetErrorName(Code), AmdName(Code));
}
