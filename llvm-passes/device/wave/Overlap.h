// Whether two different lanes of one wave may touch the same byte.
#pragma once

#include "device/wave/IndexForms.h"
#include "device/wave/SharedAccesses.h"

namespace hipshot::wave {

class Overlaps {
public:
  Overlaps(llvm::ArrayRef<Access> Accesses, IndexForms &Forms)
      : Accesses(Accesses), Forms(Forms) {}

  /// Whether the order of two accesses by different lanes may matter. Repeated
  /// is the outermost loop that began a new turn between them, or null.
  bool conflict(unsigned Earlier, unsigned Later, const llvm::Loop *Repeated);

private:
  const AddressForm &formOf(unsigned Number);

  llvm::ArrayRef<Access> Accesses;
  IndexForms &Forms;
  std::map<unsigned, AddressForm> Addresses;
  llvm::DenseMap<std::tuple<unsigned, unsigned, const llvm::Loop *>, bool>
      Answers;
  /// The systems that may still be solved. After that, all accesses conflict.
  unsigned Budget = 20'000;
};

} // namespace hipshot::wave
