# 64-bit Arm Linux, with GCC. CMAKE_FIND_ROOT_PATH names the folder with the target's libraries.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)

include(${CMAKE_CURRENT_LIST_DIR}/target_only.cmake)
