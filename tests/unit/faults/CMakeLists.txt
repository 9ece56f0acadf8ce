# The linker sends the library's calls to faults.c, under the names that glibc gives them.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS calls.h)
file(STRINGS calls.h calls REGEX "^CALL\\(")
list(TRANSFORM calls REPLACE "^CALL\\(([a-z0-9_]+),.*" "\\1")
list(APPEND calls free munmap)
list(TRANSFORM calls PREPEND LINKER:--wrap=)

add_library(faults OBJECT faults.c)
telemetry_warnings(faults)
target_link_libraries(faults PUBLIC test_support)
target_link_options(faults INTERFACE ${calls})
telemetry_unit_tests(faults)
