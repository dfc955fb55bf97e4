#pragma once

namespace clang {
class Sema;
} // namespace clang

namespace hipshot {

/// Makes uint32_t and its kin known wherever a source has not declared them.
/// Sources for hiprtc use them without a header, include one, or define them
/// in their own way, and no header could allow all three.
void supplyIntegerTypes(clang::Sema &Analysis);

} // namespace hipshot
