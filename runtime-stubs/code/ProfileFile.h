// The file in which runs gather a profile. Any number of processes may add to
// it at once, and a reader sees it either before or after each of them.
#pragma once

#include "abi/Profile.h"
#include "support/Status.h"

namespace hipshot {

/// Replaces a damaged profile, but no other kind of file. Does not touch a file
/// that would stay the same.
Status addToProfileFile(const std::string &Path, Profile Kernels);

} // namespace hipshot
