# A game's own project, apart from this one. Run either program with -telemetry.
cmake_minimum_required(VERSION 3.21)
project(racer LANGUAGES C CXX)

find_package(telemetry REQUIRED)

add_executable(racer_c racer.c)
target_link_libraries(racer_c PRIVATE telemetry::telemetry)
telemetry_add_catalogue(racer_c events.json)

add_executable(racer_cpp racer.cpp)
target_compile_features(racer_cpp PRIVATE cxx_std_17)
target_link_libraries(racer_cpp PRIVATE telemetry::telemetry)
telemetry_add_catalogue(racer_cpp events.json)
