#include "Fixture.h"

#include "code/Modules.h"
#include "code/Registry.h"

namespace hipshot::test {

class Images : public RuntimeTest {
protected:
  /// Two launches fail, and print one line that holds Words.
  void expectRefused(KernelDescriptor &Callee, Error Code, const char *Words) {
    testing::internal::CaptureStderr();
    for (int Attempt = 0; Attempt != 2; ++Attempt)
      EXPECT_EQ(launch(Callee, nullptr, {}), Code);
    std::string Printed = testing::internal::GetCapturedStderr();
    EXPECT_EQ(std::ranges::count(Printed, '\n'), 1) << Printed;
    EXPECT_NE(Printed.find(Words), std::string::npos) << Printed;
  }
  void expectRefused(const std::string &Bundle, Error Code, const char *Words) {
    TestImage Linked(Bundle);
    expectRefused(Linked.Descriptors[Plain], Code, Words);
  }

  std::string Facts = encodeFacts(testFacts());
};

TEST_F(Images, BadImageGivesAnErrorAndOneLine) {
  expectRefused(makeBundle({{TestImageId, Facts.substr(0, 100)}}),
                Error::InvalidImage, "truncated");
  expectRefused("CCOB", Error::InvalidImage, "--offload-compress");
  expectRefused(makeBundle({{"hipv4-amdgcn-amd-amdhsa--gfx950", Facts}}),
                Error::NoBinaryForDevice,
                "gfx950; rebuild with --offload-arch=recorded");
  expectRefused(makeBundle({{TestImageId, encodeFacts({})}}),
                Error::InvalidDeviceFunction, "lacks the kernel plain");
  ++Facts[4];
  expectRefused(makeBundle({{TestImageId, Facts}}), Error::InvalidImage,
                "upgrade Hipshot");
}

TEST_F(Images, BadDescriptorGivesAnErrorAndOneLine) {
  ++Code.Descriptors[Plain].LayoutHash;
  expectRefused(Code.Descriptors[Plain], Error::InvalidDeviceFunction,
                "differently");
  ++Code.Descriptors[Opaque].Version;
  expectRefused(Code.Descriptors[Opaque], Error::InvalidImage, "descriptors");
}

TEST_F(Images, ClosingALibraryRunsItsHeldLaunchesFirst) {
  Stream &Queue = makeStream();
  Cell State = makeCell();
  Kernel *Found = nullptr;
  const void *Handle = nullptr;
  {
    TestImage Library;
    Handle = &Library.Descriptors[Plain];
    holdOne(Queue, State);
    for (int Index = 0; Index != 500; ++Index) {
      EXPECT_OK(launch(Library.Descriptors[Plain], Queue.handle(),
                       {State.Address, State.Address, 7}));
      stir(State.Want, State.Want, State.Want, 8);
    }
  }
  EXPECT_EQ(*State.Address, State.Want);
  EXPECT_EQ(Recorded.LiveGraphs, 0);
  EXPECT_EQ(findKernel(Handle, Found).code(), Error::InvalidDeviceFunction);
}

TEST_F(Images, SharedKernelOutlivesTheFirstImageThatRegisteredIt) {
  KernelDescriptor Inline = Code.Descriptors[Plain];
  Inline.RuntimeState = nullptr;
  auto First = std::make_unique<TestImage>();
  TestImage Second;
  for (void *Home : {First->handle(), Second.handle()})
    hipshotRegisterKernel(Home, &Inline, &Inline);
  First.reset();

  Kernel *Found = nullptr;
  EXPECT_OK(findKernel(&Inline, Found));
  EXPECT_EQ(&Found->home(), Second.handle());
  Cell State = makeCell();
  EXPECT_OK(launch(Inline, nullptr, {State.Address, State.Address, 1}));
}

TEST_F(Images, LaunchTakesTheFirstVariantThatAdmitsIt) {
  ImageFacts Known = testFacts();
  Known.Kernels[WithTable].Variants = {{"aligned", {{0, 1, 8}}},
                                       {"any", {{0}}}};
  TestImage Linked(makeBundle({{TestImageId, encodeFacts(Known)}}));
  Kernel *Callee = nullptr;
  LoadedKernel *Loaded = nullptr;
  EXPECT_OK(findKernel(&Linked.Descriptors[WithTable], Callee));
  EXPECT_OK(Callee->load(*On, Loaded));
  Word *Table = makeCell().Address, *Out = makeCell().Address;
  auto EntryFor = [&](const void *From) {
    const StirArguments Arguments{static_cast<const Word *>(From), Out, 0};
    Dispatch Chosen;
    EXPECT_OK(
        Loaded->prepare({Callee, {}, &Arguments, sizeof Arguments}, Chosen));
    return Chosen.Callee;
  };
  EXPECT_EQ(EntryFor(Table), Loaded->entries()[0].get());
  EXPECT_EQ(EntryFor(reinterpret_cast<char *>(Table) + 1),
            Loaded->entries()[1].get());
  EXPECT_EQ(EntryFor(Out), &Loaded->general());
}

TEST_F(Images, VariableIsAnAllocationUntilReset) {
  VariableLocation Where;
  EXPECT_EQ(findVariable(*On, &Where, Where).code(), Error::InvalidSymbol);
  EXPECT_OK(findVariable(*On, &Code.CounterShadow, Where));
  EXPECT_EQ(findAllocation(Where.Address)->Kind, MemoryKind::Variable);
  EXPECT_OK(On->reset());
  EXPECT_FALSE(findAllocation(Where.Address));
}

TEST_F(Images, ModuleKeepsItsOwnCopy) {
  Image *Module = nullptr;
  Kernel *Found = nullptr;
  EXPECT_OK(loadModule(*On, makeBundle({{TestImageId, Facts}}).data(), Module));
  EXPECT_EQ(Module->findKernel(*On, "absent", Found).code(), Error::NotFound);
  EXPECT_OK(Module->findKernel(*On, "plain", Found));
  const void *Handle = Found;
  EXPECT_OK(findKernel(Handle, Found));
  EXPECT_OK(unloadModule(*Module));
  EXPECT_FALSE(findKernel(Handle, Found).ok());
  EXPECT_FALSE(findModule(Module, Module).ok());
  EXPECT_EQ(loadModuleFile(*On, "/no/such/file", Module).code(),
            Error::FileNotFound);
}

} // namespace hipshot::test
