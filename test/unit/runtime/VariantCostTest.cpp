// A specialised variant is left out if the driver says that it costs more.
#include "Fixture.h"

namespace hipshot::test {

namespace {

/// On a multiprocessor of 65,536 registers and 2,048 threads.
struct CostedFunction : BackendFunction {
  explicit CostedFunction(FunctionInfo Info) : Info(Info) {}

  Status describe(FunctionInfo &Result) override {
    Result = Info;
    Result.MaxBlockThreads = 256;
    return {};
  }
  Status allowDynamicShared(size_t) override { return {}; }
  Status occupancy(int Threads, size_t, int &Blocks) override {
    Blocks = std::min(2048, 65536 / Info.Registers) / Threads;
    return {};
  }

  FunctionInfo Info;
};

struct CostedModule : BackendModule {
  Status findFunction(const std::string &Name, const KernelFacts &Facts,
                      std::unique_ptr<BackendFunction> &Result) override {
    Result = std::make_unique<CostedFunction>(
        Name == Facts.Name ? FunctionInfo{.Registers = 32, .LocalBytes = 16}
                           : Variant);
    return {};
  }
  Status findVariable(const std::string &, void *&, size_t &) override {
    return Error::NotFound;
  }

  FunctionInfo Variant;
};

} // namespace

class VariantCost : public RuntimeTest {
protected:
  LoadedKernel &load(int Registers, size_t LocalBytes, uint32_t Threads = 128) {
    Facts.Name = "general";
    Facts.Variants = {{"variant", {}, {{}, {Threads, 1, 1}}}};
    Module.Variant = {.Registers = Registers, .LocalBytes = LocalBytes};
    Loaded.emplace(*On, Facts, /*HasLayout=*/true, std::vector<void *>());
    EXPECT_OK(Loaded->findEntries(Module));
    return *Loaded;
  }

  KernelFacts Facts;
  CostedModule Module;
  std::optional<LoadedKernel> Loaded;
};

TEST_F(VariantCost, MoreStackOrManyMoreRegistersRuleAVariantOut) {
  EXPECT_EQ(load(40, 16).entries().size(), 2);
  EXPECT_EQ(load(32, 24).entries().size(), 1);
  EXPECT_EQ(load(128, 0, /*Threads=*/0).entries().size(), 1);
}

TEST_F(VariantCost, ManyRegistersDoNotMatterToAGridThatRunsAtOnce) {
  EntryPoint &Variant = *load(128, 0).entries().front();
  const uint32_t Resident = 4 * On->info().Multiprocessors;
  EXPECT_TRUE(Variant.admits({{Resident, 1, 1}, {128, 1, 1}}, nullptr));
  EXPECT_FALSE(Variant.admits({{Resident + 1, 1, 1}, {128, 1, 1}}, nullptr));
  int Blocks = 0;
  EXPECT_OK(Loaded->occupancy(128, 0, Blocks));
  EXPECT_EQ(Blocks, 16);
}

TEST_F(VariantCost, OccupancyCountsAVariantOnlyForItsOwnBlock) {
  int Blocks = 0;
  EXPECT_OK(load(40, 0).occupancy(128, 0, Blocks));
  EXPECT_EQ(Blocks, 12);
  EXPECT_OK(Loaded->occupancy(64, 0, Blocks));
  EXPECT_EQ(Blocks, 32);
}

} // namespace hipshot::test
