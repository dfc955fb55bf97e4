target_link_libraries(hip::hipcub INTERFACE roc::rocprim_hip)
