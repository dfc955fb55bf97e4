#include "compile/Layouts.h"

#include "support/Failure.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace hipshot::driver {

/// The plugin need not write a file for a source with no kernels.
static std::string readListing(StringRef File) {
  return sys::fs::exists(File) ? readFile(File) : "";
}

// Each line is: symbol TAB hash TAB location.
void checkLayouts(StringRef HostFile, StringRef DeviceFile,
                  StringRef TargetName) {
  std::string Host = readListing(HostFile), Device = readListing(DeviceFile);
  StringMap<StringRef> DeviceHashes;
  for (StringRef Line : split(Device, '\n')) {
    auto [Symbol, Rest] = Line.split('\t');
    DeviceHashes[Symbol] = Rest.split('\t').first;
  }
  for (StringRef Line : split(Host, '\n')) {
    auto [Symbol, Rest] = Line.split('\t');
    auto [Hash, Location] = Rest.split('\t');
    auto Found = DeviceHashes.find(Symbol);
    if (Found != DeviceHashes.end() && Found->second != Hash)
      failAt(Location, "host and device lay out the arguments of kernel '" +
                           demangle(Symbol) + "' differently (" + TargetName +
                           ")");
  }
}

} // namespace hipshot::driver
