// The host finds a kernel in the device's image by its symbol. Clang's symbol
// can differ between the two, and can even be another kernel's:
//  - An unnamed type is numbered in the order in which a side first mangles it.
//    Both sides rename such a kernel for where the type is declared.
//  - A lambda is numbered within its function, where only one side may see an
//    earlier one. The host is told what the device calls the lambda at a place.
#pragma once

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

#include <string>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace hipshot {

struct KernelName {
  std::string Symbol;
  /// Whether the passes must put Symbol in the place of Clang's.
  bool Replaces = false;
  /// For a kernel with lambdas in its name, the name with their places instead
  /// of their numbers. Empty if that does not tell it from another.
  std::string Origin;
};

class KernelNames {
public:
  /// DeviceSymbols holds the device's symbol for each origin, if it is known.
  explicit KernelNames(llvm::StringMap<std::string> DeviceSymbols)
      : DeviceSymbols(std::move(DeviceSymbols)) {}

  const KernelName &add(const clang::FunctionDecl &Kernel);

  llvm::MapVector<const clang::FunctionDecl *, KernelName> All;

private:
  llvm::StringMap<std::string> DeviceSymbols;
  llvm::StringMap<const clang::FunctionDecl *> ByOrigin;
  llvm::StringMap<unsigned> TimesGiven;
};

} // namespace hipshot
