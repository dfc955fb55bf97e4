# ruff: noqa: F821 (lit defines `config`)
import os
import shlex
import subprocess

import lit.formats

config.name = "Hipshot"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".hip", ".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)

config.environment["HOME"] = os.environ.get("HOME", "/")
config.environment["PATH"] = os.pathsep.join(
    [
        f"{config.build_root}/bin",
        f"{config.llvm_root}/libexec/llvm",
        f"{config.llvm_root}/bin",
        os.environ["PATH"],
    ]
)

plugin = shlex.quote(f"{config.build_root}/lib/libhipshot-plugin.so")
config.substitutions += [
    ("%opt", f"opt -load-pass-plugin={plugin}"),
    ("%hipshot_plugin", plugin),
    # For the system's g++, which the toolchain's would hide.
    ("%system", "env PATH=" + shlex.quote(os.environ["PATH"])),
    # PoCL's compiler leaks, so these follow a run that has filled its cache.
    ("%asan", "%root/test/sanitized/run.sh %build/test/sanitized/asan"),
    ("%tsan", "%root/test/sanitized/run.sh %build/test/sanitized/tsan"),
    ("%root", shlex.quote(config.project_root)),
    ("%build", shlex.quote(config.build_root)),
    ("%toolchain", shlex.quote(config.llvm_root)),
    ("%cpu_device", shlex.quote(config.cpu_device_root)),
]

if os.path.isdir(f"{config.build_root}/include/rocprim"):
    config.available_features.add("rocm-libraries")

# With these, a test can hide a folder or fill a small disk, and needs no root.
private_mounts = ["unshare", "--user", "--map-root-user", "--mount"]
config.substitutions.append(("%{private_mounts}", shlex.join(private_mounts)))
probe = shlex.join([*private_mounts, "mount", "-t", "tmpfs", "none", "/tmp"])
if subprocess.run(probe, shell=True, capture_output=True, check=False).returncode == 0:
    config.available_features.add("user-namespaces")
