#include "backends/opencl/SharedLlvm.h"

#include <cstdint>
#include <dlfcn.h>
#include <link.h>
#include <span>

namespace hipshot::opencl {

namespace {

/// The layouts below belong to this release.
constexpr const char *PoclLlvm = "libLLVM.so.19.1";

/// llvm::StringMap<llvm::cl::Option *>.
struct OptionMap {
  struct Entry {
    size_t KeyLength;
    void *Option;
  };
  static constexpr uintptr_t Tombstone = -8;

  Entry **Buckets;
  unsigned BucketCount;
};

/// Unlike dladdr, this does not search the symbols, of which LLVM has many.
uintptr_t libraryHolding(const void *Address) {
  struct Search {
    uintptr_t Address, Library;
  } Wanted{reinterpret_cast<uintptr_t>(Address), 0};
  auto Visit = [](dl_phdr_info *Info, size_t, void *Data) {
    auto &[Address, Library] = *static_cast<Search *>(Data);
    for (const auto &Part : std::span(Info->dlpi_phdr, Info->dlpi_phnum))
      if (Part.p_type == PT_LOAD &&
          Address - Info->dlpi_addr - Part.p_vaddr < Part.p_memsz)
        Library = Info->dlpi_addr;
    return int(Library != 0);
  };
  dl_iterate_phdr(Visit, &Wanted);
  return Wanted.Library;
}

} // namespace

void withdrawForeignLlvmOptions() {
  void *Llvm = dlopen(PoclLlvm, RTLD_LAZY | RTLD_NOLOAD);
  if (!Llvm)
    return;
  auto *TopLevel = reinterpret_cast<void *(*)()>(
      dlsym(Llvm, "_ZN4llvm2cl10SubCommand11getTopLevelEv"));
  auto *OptionsOf = reinterpret_cast<OptionMap *(*)(void *)>(
      dlsym(Llvm, "_ZN4llvm2cl20getRegisteredOptionsERNS0_10SubCommandE"));
  auto *Withdraw = reinterpret_cast<void (*)(void *)>(
      dlsym(Llvm, "_ZN4llvm2cl6Option14removeArgumentEv"));
  if (!TopLevel || !OptionsOf || !Withdraw)
    return;

  uintptr_t Own = libraryHolding(reinterpret_cast<void *>(TopLevel));
  OptionMap &Options = *OptionsOf(TopLevel());
  // Withdrawing leaves a tombstone, and moves no other entry.
  for (OptionMap::Entry *Entry :
       std::span(Options.Buckets, Options.BucketCount))
    if (Entry && reinterpret_cast<uintptr_t>(Entry) != OptionMap::Tombstone)
      if (uintptr_t Holder = libraryHolding(Entry->Option);
          Holder && Holder != Own)
        Withdraw(Entry->Option);
}

} // namespace hipshot::opencl
