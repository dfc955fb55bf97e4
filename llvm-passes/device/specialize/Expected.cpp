#include "device/specialize/Expected.h"

#include "abi/Archive.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;

namespace hipshot {

static void transfer(auto &Archive, LaunchPattern &Pattern) {
  auto &[Grid, Block, Bytes, Known] = Pattern;
  Archive(Grid[0], Grid[1], Grid[2], Block[0], Block[1], Block[2], Bytes,
          Known);
}

static void transfer(auto &Archive, ArgumentName &Argument) {
  Archive(Argument.Offset, Argument.Name);
}

static void transfer(auto &Archive, ExpectedLaunches &Expected) {
  Archive(Expected.Sites, Expected.Profiled, Expected.TablesRefused,
          Expected.Names);
}

std::string encodeExpected(const ExpectedLaunches &Expected) {
  ArchiveWriter Writer;
  Writer(Expected);
  return toHex(Writer.Bytes);
}

void attachExpected(Function &Kernel, StringRef Encoded) {
  LLVMContext &Context = Kernel.getContext();
  Kernel.setMetadata(ExpectedTag,
                     MDNode::get(Context, MDString::get(Context, Encoded)));
}

ExpectedLaunches takeExpected(Function &Kernel) {
  ExpectedLaunches Expected;
  if (MDNode *Node = Kernel.getMetadata(ExpectedTag)) {
    std::string Bytes =
        fromHex(cast<MDString>(Node->getOperand(0))->getString());
    ArchiveReader{Bytes}(Expected);
    Kernel.setMetadata(ExpectedTag, nullptr);
  }
  return Expected;
}

} // namespace hipshot
