#include "MissingLibraries.h"

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

/// The library whose folder, or whose older flat header, Header names.
static StringRef libraryOf(StringRef Header) {
  static constexpr llvm::StringLiteral Libraries[] = {
      "hipBLAS",   "hipBLASLt", "hipCUB",    "hipFFT",  "hipRAND", "hipSOLVER",
      "hipSPARSE", "MIOpen",    "RCCL",      "rocBLAS", "rocFFT",  "rocPRIM",
      "rocRAND",   "rocSOLVER", "rocSPARSE", "rocWMMA", "Thrust"};
  StringRef Stem = Header.take_front(Header.find_first_of("/._"));
  for (StringRef Library : Libraries)
    if (Stem == Library.lower())
      return Library;
  return {};
}

/// Whether Hipshot carries Library, where it could be had.
static bool isCarried(StringRef Library) {
  return llvm::is_contained({"hipBLAS", "hipCUB", "hipFFT", "hipRAND",
                             "hipSPARSE", "RCCL", "rocPRIM", "rocRAND",
                             "Thrust"},
                            Library);
}

namespace {

class MissingLibraryReporter : public PPCallbacks {
public:
  explicit MissingLibraryReporter(DiagnosticsEngine &Diagnostics)
      : Diagnostics(Diagnostics) {}

private:
  /// Returning true holds back Clang's own error.
  bool FileNotFound(StringRef Header) override {
    return !libraryOf(Header).empty();
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef Header, bool,
                          CharSourceRange Name, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File || libraryOf(Header).empty())
      return;
    Diagnostics.Report(
        Name.getBegin(),
        Diagnostics.getCustomDiagID(DiagnosticsEngine::Fatal,
                                    "'%0' file not found: it belongs to %1, "
                                    "which %select{Hipshot does not provide|"
                                    "this installation lacks; see "
                                    "rocm-libraries.md in Hipshot's manual}2"))
        << Header << libraryOf(Header) << isCarried(libraryOf(Header)) << Name;
  }

  DiagnosticsEngine &Diagnostics;
};

} // namespace

void hipshot::explainMissingLibraries(Preprocessor &Source) {
  Source.addPPCallbacks(
      std::make_unique<MissingLibraryReporter>(Source.getDiagnostics()));
}
