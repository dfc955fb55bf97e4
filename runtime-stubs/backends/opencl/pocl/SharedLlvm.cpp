#include "backends/opencl/pocl/SharedLlvm.h"

#include "backends/opencl/pocl/Release.h"

#include <cstdint>
#include <dirent.h>
#include <dlfcn.h>
#include <link.h>
#include <memory>
#include <span>

namespace hipshot::opencl::pocl {

namespace {

static_assert(Tested.Llvm == Version{19, 1}, "check OptionMap's layout");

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

bool withdrawFrom(void *Llvm) {
  auto *TopLevel = reinterpret_cast<void *(*)()>(
      dlsym(Llvm, "_ZN4llvm2cl10SubCommand11getTopLevelEv"));
  auto *OptionsOf = reinterpret_cast<OptionMap *(*)(void *)>(
      dlsym(Llvm, "_ZN4llvm2cl20getRegisteredOptionsERNS0_10SubCommandE"));
  auto *Withdraw = reinterpret_cast<void (*)(void *)>(
      dlsym(Llvm, "_ZN4llvm2cl6Option14removeArgumentEv"));
  if (!TopLevel || !OptionsOf || !Withdraw)
    return false;

  uintptr_t Own = libraryHolding(reinterpret_cast<void *>(TopLevel));
  OptionMap &Options = *OptionsOf(TopLevel());
  // Withdrawing leaves a tombstone, and moves no other entry.
  for (OptionMap::Entry *Entry :
       std::span(Options.Buckets, Options.BucketCount))
    if (Entry && reinterpret_cast<uintptr_t>(Entry) != OptionMap::Tombstone)
      if (uintptr_t Holder = libraryHolding(Entry->Option);
          Holder && Holder != Own)
        Withdraw(Entry->Option);
  return true;
}

} // namespace

void withdrawForeignLlvmOptions(const std::string &Root) {
  const std::string Prefix = "libLLVM.so.";
  std::unique_ptr<DIR, int (*)(DIR *)> Folder(opendir((Root + "/lib").c_str()),
                                              closedir);
  while (const dirent *File = Folder ? readdir(Folder.get()) : nullptr) {
    std::string Name = File->d_name;
    if (!Name.starts_with(Prefix))
      continue;
    void *Llvm = dlopen(Name.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (Llvm && (Name != Prefix + Tested.Llvm.text() || !withdrawFrom(Llvm)))
      warn("another library has loaded PoCL's " + Name +
           ", which may abort on options that are defined twice; use a PoCL "
           "built with LLVM " +
           Tested.Llvm.text());
  }
}

} // namespace hipshot::opencl::pocl
