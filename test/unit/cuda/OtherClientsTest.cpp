#include "backends/cuda/Driver.h"

#include <gtest/gtest.h>

#include <dlfcn.h>

TEST(OtherClients, AreFoundOnceLoaded) {
  EXPECT_FALSE(hipshot::cuda::hasOtherClients());
  ASSERT_NE(dlopen(CLIENT, RTLD_NOW), nullptr) << dlerror();
  EXPECT_TRUE(hipshot::cuda::hasOtherClients());
}
