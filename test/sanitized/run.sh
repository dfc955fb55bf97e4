#!/usr/bin/env bash
# usage: run.sh FOLDER PROGRAM [ARG...]
# Runs a HIP program on the sanitized runtime in FOLDER, in place of its own.
set -euo pipefail

# The loader would only warn of a missing library, so ls looks first.
libraries=$(cd "$1" && ls libclang_rt.*.so libhipshot.so.0)
export LD_LIBRARY_PATH=$1${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export LD_PRELOAD=${libraries//$'\n'/:}
# Drivers are not instrumented, and NVIDIA's maps memory into ASan's gap.
export ASAN_OPTIONS=allocator_may_return_null=1:protect_shadow_gap=0
export TSAN_OPTIONS=allocator_may_return_null=1:ignore_noninstrumented_modules=1
export UBSAN_OPTIONS=print_stacktrace=1
exec "${@:2}"
