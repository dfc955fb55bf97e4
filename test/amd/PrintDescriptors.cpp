// Preloaded into a program, prints each kernel's descriptor as a line of JSON.
#include "abi/KernelDescriptor.h"

#include <cstdio>

void hipshotRegisterKernel(void *, const void *,
                           hipshot::KernelDescriptor *Kernel) {
  std::printf(R"({"name": "%s", "size": %u, "slots": [)", Kernel->Name,
              Kernel->BlockSize);
  for (uint64_t Index = 0; Index < Kernel->ArgumentCount; ++Index)
    std::printf("%s[%u, %u]", Index ? ", " : "",
                Kernel->Arguments[Index].Offset, Kernel->Arguments[Index].Size);
  std::puts("]}");
  std::fflush(stdout);
}
