#pragma once

#include "llvm/ADT/StringExtras.h"

#include <string>

namespace hipshot {

/// Name, spelt with the characters that every target allows in a symbol. Host
/// and device both use this spelling. PTX forbids the dots that Clang adds to
/// static names, and all letters beyond ASCII.
inline std::string portableSymbolName(llvm::StringRef Name) {
  std::string Result;
  for (char Letter : Name) {
    if (llvm::isAlnum(Letter) || Letter == '_')
      Result += Letter;
    else
      Result += "_" + llvm::toHex(llvm::StringRef(&Letter, 1));
  }
  return Result;
}

} // namespace hipshot
