// The files from which the driver learns whether the host and a device agree.
// Each line is a name, a value and a location, separated by tabs.
#pragma once

#include "KernelNames.h"
#include "LayoutUses.h"

namespace hipshot {

using KernelHashes = llvm::MapVector<const clang::FunctionDecl *, uint64_t>;

/// Each kernel's symbol, with the hash of its arguments' layout.
void listKernels(llvm::StringRef Path, clang::ASTContext &Context,
                 const KernelNames &Names, const KernelHashes &Hashes);

/// The origin of each kernel that has one, with its symbol.
void listOrigins(llvm::StringRef Path, clang::ASTContext &Context,
                 const KernelNames &Names);
llvm::StringMap<std::string> readOrigins(llvm::StringRef Path,
                                         clang::DiagnosticsEngine &Diagnostics);

/// The symbol of each of hiprtc's name expressions, in order.
void listLoweredNames(llvm::StringRef Path, clang::ASTContext &Context,
                      llvm::ArrayRef<std::string> Symbols);

/// For a class whose type's name has the symbol TYPE: `TYPE` with its size,
/// `TYPE.` with its bases' places, and `TYPE.member` with that member's.
void listLayouts(llvm::StringRef Path, clang::ASTContext &Context,
                 const LayoutUses &Uses);

} // namespace hipshot
