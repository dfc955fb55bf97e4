#include "backends/opencl/pocl/Settings.h"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <unistd.h>
#include <vector>

namespace hipshot::opencl::pocl {

namespace {

struct Setting {
  const char *Name;
  std::string_view Value;
  /// The first PoCL that has it.
  Version Since;

  /// PoCL takes a switch to be on if its value begins with 1.
  bool isKeptBy(std::string_view Given) const {
    return Value == "0" ? !Given.starts_with('1') : Given == Value;
  }
};

} // namespace

static constexpr Setting Settings[] = {
    // PoCL repeats a load after a barrier instead of keeping its result,
    // although another thread may have stored there since.
    {"POCL_PREGION_VALUE_REMAT", "0", {7, 0}},
    // Its default method can send all threads the same way at a branch between
    // barriers. The method is also part of the key of its cache.
    {"POCL_WORK_GROUP_METHOD", "cbs", {4, 0}},
    // That method is left for kernels without barriers, to whose loops it would
    // add some. Before 7.0 this was off unless asked for.
    {"POCL_FORCE_PARALLEL_OUTER_LOOP", "0", {7, 0}},
};

/// PoCL's threads are already reading the environment, so its old array stays,
/// which setenv could free. Nothing added may lie in this library, which can be
/// unloaded.
static void addToEnvironment(const std::string &Entry) {
  size_t Count = 0;
  while (environ && environ[Count])
    ++Count;
  static auto &Kept = *new std::vector<std::vector<char *>>;
  std::vector<char *> &Entries = Kept.emplace_back(environ, environ + Count);
  Entries.insert(Entries.end(), {strdup(Entry.c_str()), nullptr});
  std::atomic_ref(environ).store(Entries.data());
}

void addSettings(Release Loaded) {
  for (const Setting &Each : Settings) {
    if (Loaded.Pocl < Each.Since)
      continue;
    std::string Start = Each.Name + std::string("=");
    const char *Given = std::getenv(Each.Name);
    if (!Given)
      addToEnvironment(Start.append(Each.Value));
    else if (!Each.isKeptBy(Given))
      warn("with " + Start.append(Given) +
           ", PoCL can compute wrong results around barriers; unset it");
  }
  // LLVM would use only half of an AVX-512 register. Other CPUs ignore this.
  const std::string Width = "POCL_VECTORIZER_PREFER_VECTOR_WIDTH";
  if (!std::getenv(Width.c_str()))
    addToEnvironment(Width + "=512");
}

/// PoCL declares its loop over threads parallel. LLVM then records no
/// dependences, and merges accesses to neighbouring fields even across another
/// access of the same thread to those bytes.
void setLlvmOptions(const void *InPocl) {
  Dl_info Pocl;
  void *Library = dladdr(InPocl, &Pocl)
                      ? dlopen(Pocl.dli_fname, RTLD_LAZY | RTLD_NOLOAD)
                      : nullptr;
  auto *Parse = reinterpret_cast<void (*)(int, const char **, const char *)>(
      Library ? dlsym(Library, "LLVMParseCommandLineOptions") : nullptr);
  if (!Parse)
    return warn("this PoCL hides its LLVM's options, and so can reorder a "
                "thread's accesses to neighbouring fields; use the PoCL that "
                "comes with Hipshot");
  const char *Words[] = {"hipshot", "-enable-interleaved-mem-accesses=false"};
  Parse(std::size(Words), Words, "");
}

} // namespace hipshot::opencl::pocl
