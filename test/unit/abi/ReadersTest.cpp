// The readers of bundles, ELF files and facts, on good input and on damaged.
#include "../runtime/TestKernels.h"
#include "abi/Bundle.h"
#include "abi/Elf.h"

#include <cstring>
#include <random>

#include <gtest/gtest.h>

namespace hipshot::test {

/// A code object with one symbol, which holds the test kernels' facts.
static std::string makeCodeObject() {
  struct File {
    Elf64_Ehdr Header;
    Elf64_Shdr Sections[4];
    Elf64_Sym Symbols[2];
    char Names[24];
  } Parts{};
  constexpr uint64_t Address = 0x1000;
  std::string Facts = encodeFacts(testFacts());
  std::memcpy(Parts.Header.e_ident, ELFMAG "\2", SELFMAG + 1);
  Parts.Header.e_machine = EM_AMDGPU;
  Parts.Header.e_shoff = offsetof(File, Sections);
  Parts.Header.e_shnum = std::size(Parts.Sections);
  auto Describe = [&](int Index, uint32_t Type, size_t Offset, size_t Size) {
    Parts.Sections[Index] = {0, Type, 0, Address, Offset, Size, 2, 0, 0, 0};
  };
  Describe(1, SHT_DYNSYM, offsetof(File, Symbols), sizeof Parts.Symbols);
  Describe(2, SHT_STRTAB, offsetof(File, Names), sizeof Parts.Names);
  Describe(3, SHT_PROGBITS, sizeof Parts, Facts.size());
  Parts.Symbols[1] = {1, STT_OBJECT, 0, 3, Address, Facts.size()};
  FactsSymbol.copy(Parts.Names + 1, FactsSymbol.size());
  return std::string(reinterpret_cast<char *>(&Parts), sizeof Parts) + Facts;
}

static std::string makeMixedBundle() {
  return makeBundle({{"hip-amdgcn-amd-amdhsa-gfx90a", makeCodeObject()},
                     {"hip-spirv64----generic", "module"},
                     {"hipv4-amdgcn-amd-amdhsa--gfx950:xnack-", "object"},
                     {"host-x86_64-unknown-linux-gnu-", ""}});
}

/// Goes as far as the runtime does before it hands an image to a driver.
static std::optional<ImageFacts> readFirstFacts(std::string_view Bytes) {
  std::string Error;
  auto Entries = readBundle(trimContainer(Bytes), Error);
  EXPECT_EQ(Entries.has_value(), Error.empty());
  if (!Entries || Entries->empty())
    return std::nullopt;
  std::optional<ElfFile> File = ElfFile::read(Entries->front().Image);
  return decodeFacts(File ? File->findSymbol(FactsSymbol).value_or("") : "",
                     Error);
}

TEST(Readers, ListDeviceImagesByTarget) {
  std::string Bundle = makeMixedBundle(), Error;
  std::vector<BundleEntry> Entries = readBundle(Bundle, Error).value();
  ASSERT_EQ(Entries.size(), 3U);
  EXPECT_EQ(Entries[0].Processor, "gfx90a");
  EXPECT_EQ(Entries[1].Architecture, "spirv64");
  EXPECT_EQ(Entries[1].Processor, "generic");
  EXPECT_EQ(Entries[2].Processor, "gfx950:xnack-");
  EXPECT_EQ(Entries[2].Image, "object");
}

TEST(Readers, FindTheEndOfEachKindOfContainer) {
  const uint32_t Words[] = {
      0x07230203, 0x10200, 0, 9, 0, 5 << 16 | 54, 1, 2, 0, 3, 1 << 16 | 56};
  std::string Spirv(reinterpret_cast<const char *>(Words), sizeof Words);
  for (const std::string &Whole : {makeMixedBundle(), makeCodeObject(), Spirv})
    EXPECT_EQ(trimContainer(Whole + "what follows it"), Whole);
}

TEST(Readers, RefuseEveryTruncation) {
  for (const std::string &Whole : {makeMixedBundle(), makeCodeObject()}) {
    EXPECT_EQ(readFirstFacts(Whole), testFacts());
    for (size_t Size = 0; Size != Whole.size(); ++Size)
      EXPECT_FALSE(readFirstFacts(Whole.substr(0, Size))) << Size;
  }
}

/// AddressSanitizer reports a read out of bounds.
TEST(Readers, SurviveRandomDamage) {
  const std::string Seeds[] = {makeMixedBundle(), makeCodeObject(),
                               "\x03\x02\x23\x07" + makeCodeObject()};
  std::mt19937_64 Random(1);
  int Accepted = 0;
  for (int Round = 0; Round != 20000; ++Round) {
    const std::string &Seed = Seeds[Round % std::size(Seeds)];
    std::vector<char> Bytes(Seed.begin(), Seed.end());
    for (uint64_t Edits = 1 + Random() % 4; Edits != 0; --Edits) {
      const uint64_t Values[] = {Random(), Random() % 4096, -(Random() % 4096)};
      std::memcpy(&Bytes[Random() % (Bytes.size() - 8)], &Values[Random() % 3],
                  1 << Random() % 4);
    }
    if (auto Facts = readFirstFacts({Bytes.data(), Bytes.size()})) {
      ++Accepted;
      for (const KernelFacts &Kernel : Facts->Kernels)
        for (const PointerFacts &Pointer : Kernel.Pointers)
          ASSERT_LE(Pointer.Offset + sizeof(void *), MaxBlockSize);
    }
  }
  EXPECT_GT(Accepted, 100);
}

} // namespace hipshot::test
