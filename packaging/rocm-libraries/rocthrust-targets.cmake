target_link_libraries(roc::rocthrust INTERFACE roc::rocprim_hip)
