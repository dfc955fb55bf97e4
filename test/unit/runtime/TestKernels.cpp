#include "TestKernels.h"

#include "abi/Archive.h"

#include <atomic>

namespace hipshot::test {

static constexpr const char *KernelNames[] = {
    "plain", "withTable", "loopFreeWithTable", "nonCoherent", "opaque"};
static constexpr ArgumentSlot StirSlots[] = {{0, 8}, {8, 8}, {16, 8}};
static constexpr uint64_t StirLayout = 42;

ImageFacts testFacts() {
  ImageFacts Facts;
  Facts.Variables = {{"counter", sizeof(Word)}};
  for (int Kind = 0; Kind != KernelKinds; ++Kind) {
    bool HasTable = Kind == WithTable || Kind == LoopFreeWithTable;
    KernelFacts &Kernel = Facts.Kernels.emplace_back();
    Kernel.Name = KernelNames[Kind];
    if (HasTable)
      Kernel.Variants = {{Kernel.Name + ".variant", {{.Offset = 0}}}};
    Kernel.BlockSize = sizeof(StirArguments);
    Kernel.LayoutHash = StirLayout;
    Kernel.Arguments.assign(std::begin(StirSlots), std::end(StirSlots));
    if (Kind == Opaque)
      continue;
    Kernel.Pointers = {{.Offset = 0, .Read = true},
                       {.Offset = 8, .Read = true, .Written = true}};
    Kernel.UnknownReads = Kernel.UnknownWrites = Kernel.Observable = false;
    Kernel.WaitsAtEntry = true;
    Kernel.NonCoherentLoads = Kind == NonCoherent;
    Kernel.LoopFree = Kind == LoopFreeWithTable;
  }
  return Facts;
}

std::string makeBundle(const std::map<std::string, std::string> &Images) {
  ArchiveWriter Header{"__CLANG_OFFLOAD_BUNDLE__"};
  Header(uint64_t{Images.size()});
  uint64_t Start = Header.Bytes.size();
  for (const auto &[Id, Image] : Images)
    Start += 3 * sizeof(uint64_t) + Id.size();
  std::string Contents;
  for (const auto &[Id, Image] : Images) {
    Header(Start + Contents.size(), uint64_t{Image.size()}, Id);
    Contents += Image;
  }
  return Header.Bytes + Contents;
}

TestImage::TestImage(const std::string &Bundle) {
  // The runtime expects a linked bundle to lie in the program's own segments.
  static char Storage[256][2048];
  static std::atomic<size_t> Next = 0;
  char *Linked = Storage[Next++ % std::size(Storage)];
  std::memset(Linked, 0, sizeof *Storage);
  Bundle.copy(Linked, sizeof *Storage);

  BundleWrapper Wrapper{BundleWrapper::HipMagic, 1, Linked, nullptr};
  Handle = hipshotRegisterImage(&Wrapper);
  for (int Kind = 0; Kind != KernelKinds; ++Kind) {
    Descriptors[Kind] = {
        DescriptorVersion, sizeof(StirArguments), StirLayout, KernelNames[Kind],
        StirSlots,         std::size(StirSlots),  nullptr};
    hipshotRegisterKernel(Handle, &Descriptors[Kind], &Descriptors[Kind]);
  }
  hipshotRegisterVariable(Handle, &CounterShadow, "counter", sizeof(Word));
}

TestImage::~TestImage() { hipshotUnregisterImage(Handle); }

} // namespace hipshot::test
