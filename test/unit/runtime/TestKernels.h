// The kernels that the recording backend runs, and the image that holds them.
// All compute the same function, and differ in what their facts say.
#pragma once

#include "abi/ImageFacts.h"

#include <map>

namespace hipshot::test {

using Word = uint64_t;

struct StirArguments {
  const Word *From;
  Word *To;
  Word Key;
};

/// Reads the table before and after its first write.
inline void stir(const Word &Before, const Word &After, Word &To, Word Key) {
  To = To * 3 + Before + Key;
  To ^= After >> 3;
}

enum KernelKind {
  /// No variant, and only coherent loads.
  Plain,
  WithTable,
  LoopFreeWithTable,
  NonCoherent,
  /// Unknown effects, and no wait at entry.
  Opaque,
  KernelKinds
};

/// Also defines the variable "counter".
ImageFacts testFacts();

/// An offload bundle of these images, by id.
std::string makeBundle(const std::map<std::string, std::string> &Images);

inline constexpr const char *TestImageId = "hip-recorded----generic";

/// Registers the kernels as a translation unit does, for as long as it lives.
class TestImage {
public:
  explicit TestImage(const std::string &Bundle =
                         makeBundle({{TestImageId, encodeFacts(testFacts())}}));
  ~TestImage();

  void *handle() const { return Handle; }

  KernelDescriptor Descriptors[KernelKinds];
  Word CounterShadow = 0;

private:
  void *Handle;
};

} // namespace hipshot::test
