# Compiles each folder of a target as one translation unit. Most files are small
# beside the headers that they share, so this makes a first build, and
# clang-tidy, several times faster. File-local names must differ within a folder.
option(HIPSHOT_UNITY_BUILD "Compile each folder as one translation unit" ON)

function(hipshot_unify_folders Target)
  set_target_properties(${Target} PROPERTIES
                        UNITY_BUILD ${HIPSHOT_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  get_target_property(Sources ${Target} SOURCES)
  foreach(Source IN LISTS Sources)
    cmake_path(ABSOLUTE_PATH Source NORMALIZE)
    cmake_path(GET Source PARENT_PATH Folder)
    cmake_path(RELATIVE_PATH Folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${Folder} Group)
    set_source_files_properties(${Source} PROPERTIES UNITY_GROUP ${Group})
  endforeach()
endfunction()
