#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace hipshot {

/// Makes the error for a missing header of a ROCm library name that library.
/// Headers that only held an #error would hide an installed one, and would
/// mislead __has_include.
void explainMissingLibraries(clang::Preprocessor &Source);

} // namespace hipshot
