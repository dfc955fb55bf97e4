// Reads the image facts of format 1, which has no sections and at most one
// variant for each kernel.
#pragma once

#include "abi/Archive.h"
#include "abi/ImageFacts.h"

namespace hipshot {

/// Reader has passed the version. The result is not yet checked.
ImageFacts readFactsVersion1(ArchiveReader &Reader);

} // namespace hipshot
