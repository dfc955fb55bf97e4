#include "backends/opencl/pocl/AddressSpace.h"

#include "support/Environment.h"

#include <charconv>
#include <thread>

#include <sys/mman.h>

namespace hipshot::opencl::pocl {

std::optional<std::string> findAddressSpaceProblem() {
  // Its libraries and compiler, and the heap that glibc gives each thread.
  constexpr size_t FixedBytes = size_t{512} << 20, HeapBytes = size_t{64} << 20;
  size_t Workers = std::thread::hardware_concurrency();
  std::string_view Chosen = environment("POCL_CPU_MAX_CU_COUNT");
  std::from_chars(Chosen.begin(), Chosen.end(), Workers);
  size_t Needed = FixedBytes + (Workers + 1) * (ThreadStackBytes + HeapBytes);

  void *Trial = mmap(nullptr, Needed, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Trial != MAP_FAILED) {
    munmap(Trial, Needed);
    return std::nullopt;
  }
  return "the CPU device needs " + std::to_string(Needed >> 20) +
         " MiB of address space for " + std::to_string(Workers) +
         " threads, which the process may not have; raise ulimit -v and -d, or "
         "set POCL_CPU_MAX_CU_COUNT to fewer threads";
}

} // namespace hipshot::opencl::pocl
