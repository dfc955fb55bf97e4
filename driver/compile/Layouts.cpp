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

namespace {

struct Difference {
  std::string Name, Location;
};

} // namespace

// Each line is: name TAB value TAB location.
static std::optional<Difference> compareListings(StringRef HostFile,
                                                 StringRef DeviceFile) {
  std::string Host = readListing(HostFile), Device = readListing(DeviceFile);
  StringMap<StringRef> HostValues;
  for (StringRef Line : split(Host, '\n')) {
    auto [Name, Rest] = Line.split('\t');
    HostValues[Name] = Rest.split('\t').first;
  }
  for (StringRef Line : split(Device, '\n')) {
    auto [Name, Rest] = Line.split('\t');
    auto [Value, Location] = Rest.split('\t');
    if (auto Found = HostValues.find(Name);
        Found != HostValues.end() && Found->second != Value)
      return Difference{Name.str(), Location.str()};
  }
  return std::nullopt;
}

/// Name is TYPE, `TYPE.` or `TYPE.member`; see the plugin's Listings.h.
static std::string describePart(StringRef Name) {
  auto [Symbol, Member] = Name.split('.');
  std::string Text = demangle(Symbol);
  StringRef Class = Text;
  Class.consume_front("typeinfo name for ");
  if (Symbol == Name)
    return ("the size of '" + Class + "'").str();
  if (Member.empty())
    return ("the layout of '" + Class + "'").str();
  return ("the layout of '" + Class + "::" + Member + "'").str();
}

bool numberLambdasApart(StringRef HostResult, StringRef DeviceResult) {
  return compareListings(originListing(HostResult), originListing(DeviceResult))
      .has_value();
}

void checkLayouts(StringRef HostResult, StringRef DeviceResult,
                  StringRef TargetName) {
  if (auto Kernel = compareListings(originListing(HostResult),
                                    originListing(DeviceResult)))
    failAt(Kernel->Location,
           "a lambda that this kernel is given follows another that only some "
           "targets compile (" +
               TargetName + "); move that one to a function of its own");
  if (auto Kernel = compareListings(kernelListing(HostResult),
                                    kernelListing(DeviceResult)))
    failAt(Kernel->Location,
           "host and device lay out the arguments of kernel '" +
               demangle(Kernel->Name) + "' differently (" + TargetName + ")");
  if (auto Part =
          compareListings(classListing(HostResult), classListing(DeviceResult)))
    failAt(Part->Location,
           "device code depends on " + describePart(Part->Name) +
               ", which differs between the host and " + TargetName +
               ", and both can reach such objects");
}

} // namespace hipshot::driver
