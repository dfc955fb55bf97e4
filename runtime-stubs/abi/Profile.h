// The text that HIPSHOT_PROFILE writes and -fhipshot-profile-use reads
// (docs/formats.md).
#pragma once

#include "abi/LaunchPattern.h"

#include <map>

namespace hipshot {

inline constexpr uint32_t ProfileVersion = 1;

struct KernelProfile {
  static constexpr size_t MaxShapes = 6;

  /// What the launches of each shape have in common, in order of shape. Past
  /// MaxShapes, those with the same block are joined, and then all.
  std::vector<LaunchPattern> Launches;
  /// Whether the guard of the table variant ever refused a launch.
  bool TablesRefused = false;

  void add(LaunchPattern Seen);
  void merge(const KernelProfile &Other);
  bool operator==(const KernelProfile &) const = default;
};

struct ProfileKey {
  /// Leaves out of Symbol what differs from one build to the next.
  ProfileKey(std::string_view Symbol, uint64_t LayoutHash);

  auto operator<=>(const ProfileKey &) const = default;

  std::string Name;
  uint64_t LayoutHash;
};

using Profile = std::map<ProfileKey, KernelProfile>;

std::string printProfile(const Profile &Kernels);

enum class ProfileFault { None, Foreign, TooNew, Damaged };

/// Accepts any bytes, and merges the profiles that they hold into Kernels.
/// After a fault, Kernels is as it was.
ProfileFault parseProfile(std::string_view Text, Profile &Kernels);

/// Completes "the profile ...".
const char *describe(ProfileFault Fault);

} // namespace hipshot
