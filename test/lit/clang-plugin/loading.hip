// The passes run once, whichever way the plugin is loaded.
// DEFINE: %{clang} = clang++ --no-default-config -x hip -nogpuinc -nogpulib --offload-host-only -S -emit-llvm -o - %s
// RUN: %{clang} -fplugin=%hipshot_plugin | FileCheck %s
// RUN: %{clang} -fplugin=%hipshot_plugin -fpass-plugin=%hipshot_plugin | FileCheck %s
// RUN: %{clang} -fpass-plugin=%hipshot_plugin | FileCheck %s
// RUN: %{clang} | not %opt -passes=hipshot-stubs -disable-output 2>&1 | FileCheck %s --check-prefix=PASSES-ONLY
// RUN: not %{clang} -fplugin=%hipshot_plugin -fplugin-arg-hipshot-fast 2>&1 | FileCheck %s --check-prefix=OPTION

struct dim3 {
  unsigned x, y, z; // NOLINT(readability-identifier-naming)
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long,
                               void *);

// The user's own annotation survives.
// CHECK: @llvm.global.annotations = appending global [1 x
// CHECK-COUNT-1: call void @hipshotLaunch(
// CHECK-NOT: call void @hipshotLaunch(
// PASSES-ONLY: kernel _Z6kerneli has no argument layout; compile it with -fplugin=
// OPTION: unknown Hipshot plugin option 'fast'
__attribute__((global, annotate("mine"))) void kernel(int) {}
