// Clang asks its TargetInfo, and gives a plugin no way to replace it or to
// derive from its class. So the object gets a copy of its table of virtual
// functions, with three entries changed. The layout is the Itanium C++ ABI's.
#include "AmdDialect.h"

#include "clang/Basic/TargetInfo.h"

#include <bit>

using namespace clang;

namespace {

/// Never constructed. Its one new function marks the end of the table.
struct TableProbe : TargetInfo {
  virtual void end() = 0;
};

} // namespace

template <class Method> static size_t tableIndex(Method Virtual) {
  struct Representation {
    size_t OffsetPlusOne, Adjustment;
  };
  return (std::bit_cast<Representation>(Virtual).OffsetPlusOne - 1) /
         sizeof(void *);
}

static bool (*ValidateOwnConstraint)(const TargetInfo *, const char *&,
                                     TargetInfo::ConstraintInfo &);

static bool validateConstraint(const TargetInfo *Device, const char *&Name,
                               TargetInfo::ConstraintInfo &Info) {
  if (StringRef("vsa").contains(*Name)) {
    Info.setAllowsRegister();
    return true;
  }
  if (StringRef("IJABC").contains(*Name)) {
    Info.setRequiresImmediate();
    return true;
  }
  return ValidateOwnConstraint(Device, Name, Info);
}

static bool isRegisterName(const TargetInfo *Device, StringRef Name) {
  StringRef Kind = Name.rtrim("0123456789").split('_').first;
  return Device->TargetInfo::isValidGCCRegisterName(Name) ||
         llvm::is_contained({"a", "exec", "m", "s", "scc", "v", "vcc"}, Kind);
}

static bool hasInt128(const TargetInfo *) { return true; }

void hipshot::acceptAmdDialect(TargetInfo &Device) {
  // Before the functions come the offset to the object and its type.
  constexpr size_t Header = 2;
  void **&Functions = reinterpret_cast<void **&>(Device);
  static std::vector<void *> Table;
  Table.assign(Functions - Header, Functions + tableIndex(&TableProbe::end));
  Functions = &Table[Header];

  void *&Validate = Functions[tableIndex(&TargetInfo::validateAsmConstraint)];
  ValidateOwnConstraint = reinterpret_cast<decltype(ValidateOwnConstraint)>(
      std::exchange(Validate, reinterpret_cast<void *>(validateConstraint)));
  Functions[tableIndex(&TargetInfo::isValidGCCRegisterName)] =
      reinterpret_cast<void *>(isRegisterName);
  Functions[tableIndex(&TargetInfo::hasInt128Type)] =
      reinterpret_cast<void *>(hasInt128);
}
