# What `cpack` makes: a .tar.gz that unpacks anywhere, and on Linux a .deb.

set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME
    ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "The C library, its C++ and C# bindings, and the telemetry command.")
set(CPACK_PACKAGE_CONTACT "The telemetry project" CACHE STRING "The maintainer of the .deb")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libjansson-dev, libsdl2-dev")
    if(NOT BUILD_SHARED_LIBS)
        set(CPACK_DEBIAN_PACKAGE_DEPENDS libssl-dev)
        set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcurl4-openssl-dev, zlib1g-dev")
    endif()
endif()

include(CPack)
