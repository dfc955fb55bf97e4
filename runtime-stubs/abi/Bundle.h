// Reads the containers that device code comes in: Clang's offload bundle, or
// one bare image. Accepts any bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshot {

/// Points into the container.
struct BundleEntry {
  /// The first part of the target triple: amdgcn, nvptx64, spirv64.
  std::string_view Architecture;
  /// sm_90, gfx950:xnack-, generic. Empty for a bare image.
  std::string_view Processor;
  std::string_view Image;
};

/// The device images in a container that fills Bytes, or begins it.
std::optional<std::vector<BundleEntry>> readBundle(std::string_view Bytes,
                                                   std::string &Error);

/// The container that begins Bytes, without whatever follows it. Empty if there
/// is none.
std::string_view trimContainer(std::string_view Bytes);

} // namespace hipshot
