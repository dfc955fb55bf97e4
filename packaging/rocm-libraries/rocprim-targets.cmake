add_library(roc::rocprim_hip INTERFACE IMPORTED)
target_link_libraries(roc::rocprim_hip INTERFACE roc::rocprim hip::device)
