#include "code/TableGuard.h"

#include "Fixture.h"
#include "memory/Allocations.h"

namespace hipshot::test {

/// Two adjacent allocations, one apart, and a registration, all made up.
class Guard : public testing::Test {
protected:
  static constexpr uintptr_t A = 0x1000, B = 0x1100, C = 0x2000, Size = 0x100,
                             Mapped = 0x3000, Host = 0x4000, Unknown = 0x5000;

  Guard() {
    for (uintptr_t Base : {A, B, C})
      addAllocation(block(Base));
    addAllocation(block(Mapped, Size, Host));
  }
  ~Guard() override {
    for (uintptr_t Base : {A, B, C})
      removeAllocation(block(Base));
    removeAllocation(block(Mapped, Size, Host));
  }

  static Allocation block(uintptr_t Base, size_t Bytes = Size,
                          uintptr_t HostBase = 0) {
    return {reinterpret_cast<char *>(Base), reinterpret_cast<char *>(HostBase),
            Bytes};
  }
  /// Asks twice, so that the cached answer is checked too.
  bool admits(uintptr_t Table, uintptr_t Written) {
    if (!Subject)
      Subject.emplace(Facts, Facts.Variants[0], Variables);
    uintptr_t Arguments[] = {Table, Written};
    bool Answer = Subject->admits(Arguments);
    EXPECT_EQ(Subject->admits(Arguments), Answer);
    EXPECT_EQ(Subject->explain(Arguments).empty(), Answer);
    return Answer;
  }

  KernelFacts Facts = testFacts().Kernels[WithTable];
  std::vector<void *> Variables;
  std::optional<TableGuard> Subject;
};

TEST_F(Guard, NeedsDifferentAllocations) {
  EXPECT_TRUE(admits(A, C));
  EXPECT_TRUE(admits(A + 8, B + 8));
  EXPECT_FALSE(admits(C, C + 128));
  EXPECT_FALSE(admits(Host, Mapped + 8));
}

TEST_F(Guard, NullOverlapsNothingAndUnknownEverything) {
  EXPECT_TRUE(admits(0, C));
  EXPECT_TRUE(admits(C, 0));
  EXPECT_FALSE(admits(Unknown, C));
  EXPECT_FALSE(admits(C, Unknown));
}

TEST_F(Guard, EndPointerCountsAsBothNeighbours) {
  EXPECT_TRUE(admits(B + 1, A));
  EXPECT_FALSE(admits(B, A));
  EXPECT_FALSE(admits(A + Size, B + 8));
  EXPECT_FALSE(admits(C + Size, C));
  EXPECT_TRUE(admits(B, C));
}

TEST_F(Guard, AnyTwoRegistrationsMayOverlap) {
  Allocation Pieces[] = {block(0x6000, Size, 0x6000),
                         block(0x7000, Size, 0x8000)};
  for (Allocation &Piece : Pieces) {
    Piece.Kind = MemoryKind::Registered;
    addAllocation(Piece);
  }
  EXPECT_FALSE(admits(0x6000, 0x7000));
  EXPECT_FALSE(admits(0x8000 + Size, 0x6008));
  EXPECT_TRUE(admits(0x6000, C));
  for (const Allocation &Piece : Pieces)
    removeAllocation(Piece);
}

TEST_F(Guard, AnswersAfreshWhenAllocationsChange) {
  EXPECT_TRUE(admits(A + 8, B + 8));
  removeAllocation(block(B));
  addAllocation(block(A, 2 * Size));
  EXPECT_FALSE(admits(A + 8, B + 8));
}

TEST_F(Guard, WrittenVariablesJoinTheComparison) {
  Facts.Variables = {{.Read = true}, {.Written = true}};
  Variables = {block(A).Base, block(C).Base};
  EXPECT_TRUE(admits(A + 8, Mapped));
  EXPECT_FALSE(admits(C + 8, Mapped));
}

TEST_F(Guard, DescriptorMustBeWholeAndAligned) {
  Facts.Variants[0].Tables[0].Dereferenceable = 32;
  Facts.Variants[0].Tables[0].Alignment = 8;
  EXPECT_TRUE(admits(C + Size - 32, A));
  EXPECT_FALSE(admits(C + Size - 24, A));
  EXPECT_FALSE(admits(C + 4, A));
  EXPECT_FALSE(admits(0, A));
}

} // namespace hipshot::test
