#error                                                                         \
    "Hipshot does not support hiprtc (run-time compilation). Compile with --offload-device-only and use hipModuleLoad."
