#include "code/Modules.h"

#include "code/Registry.h"
#include "support/HandleTable.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

namespace hipshot {

/// The readable memory from Start on, which bounds what a damaged header can
/// make the readers touch.
static std::string_view readableFrom(const void *Start) {
  auto Begin = reinterpret_cast<uintptr_t>(Start), End = Begin;
  std::ifstream Mappings("/proc/self/maps");
  for (std::string Line; std::getline(Mappings, Line);) {
    uintptr_t Low = 0, High = 0;
    char Dash = 0, Readable = 0;
    std::istringstream(Line) >> std::hex >> Low >> Dash >> High >> Readable;
    if (Low <= End && End < High && Readable == 'r')
      End = High;
  }
  return {static_cast<const char *>(Start), End - Begin};
}

static Status addModule(Device &On, std::string Bytes, Image *&Result) {
  auto Module = std::make_unique<Image>(std::move(Bytes));
  HIPSHOT_TRY(Module->load(On));
  Result = &Registry::get().addModule(std::move(Module));
  HandleTable<Image>::set(Result, Result);
  return {};
}

Status loadModule(Device &On, const void *Bytes, Image *&Result) {
  return addModule(On, std::string(trimContainer(readableFrom(Bytes))), Result);
}

Status loadModuleFile(Device &On, const char *Path, Image *&Result) {
  std::ifstream File(Path, std::ios::binary);
  if (!File)
    return {Error::FileNotFound, "cannot read the module " + std::string(Path) +
                                     ": " + std::strerror(errno) +
                                     "; check the path"};
  std::ostringstream Contents;
  Contents << File.rdbuf();
  return addModule(On, std::move(Contents).str(), Result);
}

Status findModule(void *Handle, Image *&Result) {
  Result = HandleTable<Image>::find(Handle);
  return Result ? Error::None : Error::InvalidHandle;
}

Status unloadModule(Image &Module) {
  HandleTable<Image>::set(&Module, nullptr);
  Registry::get().remove(Module);
  return {};
}

} // namespace hipshot
