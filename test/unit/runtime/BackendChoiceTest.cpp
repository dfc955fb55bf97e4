#include "process/BackendChoice.h"

#include "Fixture.h"

namespace hipshot::test {

class BackendChoice : public testing::Test {
protected:
  ~BackendChoice() override {
    unsetenv("HIPSHOT_BACKEND");
    unsetenv("HIP_VISIBLE_DEVICES");
  }

  /// The chosen backend's name, or why there is none.
  std::string choose() {
    const Backend *Chosen = nullptr;
    Devices.clear();
    Status Result = chooseBackend(Chosen, Devices);
    return std::string(Result.ok() ? Chosen->Name : Result.message());
  }

  BackendDevices Devices;
};

TEST_F(BackendChoice, FollowsTheImages) {
  EXPECT_EQ(choose(), "other");
  TestImage Both(makeBundle({{"hip-other----generic", ""}, {TestImageId, ""}}));
  EXPECT_EQ(choose(), "other");
  TestImage OnlyLast;
  EXPECT_EQ(choose(), "recorded");
}

TEST_F(BackendChoice, PassesOverAnAbsentDriverAndAnUnsuitedDevice) {
  TestImage All(makeBundle({{"hip-absent----generic", ""},
                            {"hip-other----newer", ""},
                            {TestImageId, ""}}));
  EXPECT_EQ(choose(), "recorded");
}

TEST_F(BackendChoice, HonoursTheNamedBackend) {
  setenv("HIPSHOT_BACKEND", "recorded", 1);
  EXPECT_EQ(choose(), "recorded");
  setenv("HIPSHOT_BACKEND", "absent", 1);
  EXPECT_TRUE(choose().ends_with("it is absent"));
  setenv("HIPSHOT_BACKEND", "typo", 1);
  EXPECT_TRUE(choose().ends_with("use one of absent, other, recorded"));
}

TEST_F(BackendChoice, KeepsVisibleDevicesInTheGivenOrder) {
  setenv("HIP_VISIBLE_DEVICES", "2,0,7,1", 1);
  EXPECT_EQ(choose(), "other");
  ASSERT_EQ(Devices.size(), 2U);
  EXPECT_TRUE(Devices[1]->Traits.Gathers);
  setenv("HIP_VISIBLE_DEVICES", "-1", 1);
  EXPECT_NE(choose().find("hides every device"), std::string::npos);
}

} // namespace hipshot::test
