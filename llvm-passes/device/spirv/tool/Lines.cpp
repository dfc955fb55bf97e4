#include "device/spirv/tool/Lines.h"
#include "abi/SpirvModule.h"
#include "abi/SpirvWords.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hipshot;
using namespace hipshot::words;
using spirv::Words;

namespace {

using Encoded = std::span<const uint32_t>;

enum DebugOpcode : uint32_t {
  DebugInfoNone = 0,
  DebugCompilationUnit = 1,
  DebugTypeFunction = 8,
  DebugFunction = 20,
  DebugLexicalBlock = 21,
  DebugScope = 23,
  DebugInlinedAt = 25,
  DebugSource = 35,
};

void appendInstruction(Words &To, Opcode Code, ArrayRef<uint32_t> Operands) {
  To.push_back(firstWord(Code, Operands.size() + 1));
  append_range(To, Operands);
}

void appendText(Words &To, Opcode Code, uint32_t Id, StringRef Text) {
  // The names of templates can be longer than an instruction.
  constexpr size_t MostCharacters = 4096;
  Text = Text.take_front(MostCharacters);
  Words Operands(Text.size() / 4 + 2, 0);
  Operands[0] = Id;
  copy(Text, reinterpret_cast<char *>(&Operands[1]));
  appendInstruction(To, Code, Operands);
}

/// Makes the instructions that describe marks, each on its first use.
class Describer {
public:
  Describer(uint32_t Bound, uint32_t Void)
      : Set(Bound), Bound(Bound + 1), Void(Void) {}

  /// Marks that follow are in this function.
  void enter(uint32_t FunctionId) {
    Holder = FunctionId;
    HolderScope = 0;
    Scopes.clear();
    Calls.clear();
  }
  void appendMark(Words &To, const spirv::LineMark &Mark);

  const uint32_t Set;
  uint32_t Bound;
  Words Strings, Globals;

private:
  uint32_t add(Words &To, DebugOpcode Code, ArrayRef<uint32_t> Operands);
  uint32_t text(StringRef Text);
  uint32_t pathOf(const DIFile *File);
  uint32_t sourceOf(const DIFile *File);
  uint32_t function(const DISubprogram &Source, uint32_t FunctionId);
  uint32_t scopeOf(const DILocation &Location);
  uint32_t callOf(const DILocation &Location);

  const uint32_t Void;
  StringMap<uint32_t> Texts;
  DenseMap<const DIFile *, uint32_t> Paths, Sources;
  uint32_t Unit = 0, None = 0, Signature = 0;

  uint32_t Holder = 0, HolderScope = 0;
  const DISubprogram *HolderSource = nullptr;
  /// Of inlined functions, and of their parts that lie in other files.
  DenseMap<std::pair<const MDNode *, uint32_t>, uint32_t> Scopes;
  DenseMap<const DILocation *, uint32_t> Calls;
};

uint32_t Describer::add(Words &To, DebugOpcode Code,
                        ArrayRef<uint32_t> Operands) {
  Words All = {Void, Bound, Set, Code};
  append_range(All, Operands);
  appendInstruction(To, OpExtInst, All);
  return Bound++;
}

uint32_t Describer::text(StringRef Text) {
  uint32_t &Id = Texts[Text];
  if (!Id)
    appendText(Strings, OpString, Id = Bound++, Text);
  return Id;
}

uint32_t Describer::pathOf(const DIFile *File) {
  uint32_t &Id = Paths[File];
  if (!Id) {
    SmallString<128> Path(File ? File->getFilename() : "");
    if (File && !File->getDirectory().empty())
      sys::path::make_absolute(File->getDirectory(), Path);
    sys::path::remove_dots(Path);
    Id = text(Path);
  }
  return Id;
}

uint32_t Describer::sourceOf(const DIFile *File) {
  uint32_t &Id = Sources[File];
  if (!Id)
    Id = add(Globals, DebugSource, {pathOf(File)});
  return Id;
}

/// FunctionId is 0 for one that is only inlined.
uint32_t Describer::function(const DISubprogram &Source, uint32_t FunctionId) {
  constexpr uint32_t Version = 0x10000, DwarfVersion = 4, OpenCLCxx = 4;
  constexpr uint32_t IsDefinition = 8;
  if (!Unit) {
    None = add(Globals, DebugInfoNone, {});
    Signature = add(Globals, DebugTypeFunction, {0, Void});
    Unit = add(Globals, DebugCompilationUnit,
               {Version, DwarfVersion, sourceOf(Source.getUnit()->getFile()),
                OpenCLCxx});
  }
  // Given as the symbol too, without which GNU's addr2line passes it over.
  const uint32_t Name = text(Source.getName());
  return add(Globals, DebugFunction,
             {Name, Signature, sourceOf(Source.getFile()), Source.getLine(), 0,
              Unit, Name, IsDefinition, Source.getScopeLine(),
              FunctionId ? FunctionId : None});
}

uint32_t Describer::scopeOf(const DILocation &Location) {
  const DISubprogram *Source = Location.getScope()->getSubprogram();
  uint32_t Scope = HolderScope;
  // Code that a pass has moved to another function becomes that function's.
  if (Location.getInlinedAt()) {
    uint32_t &Inlined = Scopes[{Source, 0}];
    if (!Inlined)
      Inlined = function(*Source, 0);
    Scope = Inlined;
  } else {
    Source = HolderSource;
  }
  if (Location.getFile() == Source->getFile())
    return Scope;
  uint32_t &Part = Scopes[{Location.getFile(), Scope}];
  if (!Part)
    Part = add(Globals, DebugLexicalBlock,
               {sourceOf(Location.getFile()), Location.getLine(), 0, Scope});
  return Part;
}

uint32_t Describer::callOf(const DILocation &Location) {
  if (uint32_t Known = Calls.lookup(&Location))
    return Known;
  Words Operands = {Location.getLine(), scopeOf(Location)};
  if (const DILocation *Outer = Location.getInlinedAt())
    Operands.push_back(callOf(*Outer));
  return Calls[&Location] = add(Globals, DebugInlinedAt, Operands);
}

void Describer::appendMark(Words &To, const spirv::LineMark &Mark) {
  if (!HolderScope)
    HolderScope = function(*(HolderSource = Mark.Holder), Holder);
  const DILocation *At = Mark.Location;
  Words Scope = {At ? scopeOf(*At) : HolderScope};
  if (At && At->getInlinedAt())
    Scope.push_back(callOf(*At->getInlinedAt()));
  add(To, DebugScope, Scope);
  appendInstruction(To, OpLine,
                    {pathOf(At ? At->getFile() : Mark.Holder->getFile()),
                     At ? At->getLine() : 0, At ? At->getColumn() : 0});
}

struct MarkIds {
  uint32_t Function = 0, Void = 0;
  DenseMap<uint32_t, uint32_t> Constants;
};

MarkIds findMarkIds(Encoded Code) {
  MarkIds Found;
  forEachInstruction(Code, [&](Encoded Each) {
    if (opcode(Each[0]) == OpName &&
        reinterpret_cast<const char *>(&Each[2]) == spirv::LineMarkName)
      Found.Function = Each[1];
    else if (opcode(Each[0]) == OpTypeVoid)
      Found.Void = Each[1];
    else if (opcode(Each[0]) == OpConstant)
      Found.Constants[Each[2]] = Each[3];
  });
  return Found;
}

} // namespace

Words spirv::emitLines(const Words &Binary, const LineMarks &Marks) {
  const Encoded Code = Encoded(Binary).subspan(HeaderWords);
  const MarkIds Ids = findMarkIds(Code);
  if (!Ids.Function)
    return Binary;

  Describer Lines(Binary[BoundWord], Ids.Void);
  Words Head(Binary.begin(), Binary.begin() + HeaderWords), Functions;
  uint32_t Function = 0;
  forEachInstruction(Code, [&](Encoded Each) {
    const uint32_t Kind = opcode(Each[0]);
    if (Kind == OpFunction)
      Lines.enter(Function = Each[2]);
    if (Kind == OpMemoryModel)
      appendText(Head, OpExtInstImport, Lines.Set, DebugInfoSet);
    if (Kind == OpFunctionCall && Each[3] == Ids.Function) {
      Lines.appendMark(Functions, Marks[Ids.Constants.at(Each[4]) - 1]);
    } else if (Function != Ids.Function &&
               !((Kind == OpName || Kind == OpDecorate) &&
                 Each[1] == Ids.Function)) {
      append_range(Function ? Functions : Head, Each);
    }
  });
  Head[BoundWord] = Lines.Bound;
  insertSpirvStrings(Head, Lines.Strings);
  append_range(Head, Lines.Globals);
  append_range(Head, Functions);
  return Head;
}
