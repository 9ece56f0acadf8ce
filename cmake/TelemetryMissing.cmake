# Stands in for telemetry::NAME when its packages were not found. Only a project that links it gets
# an error, and the target that the error names says what to install.
function(telemetry_add_missing name packages)
    list(JOIN packages "_and_" packages)
    add_library(telemetry::${name} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(telemetry::${name} INTERFACE
                          telemetry::${name}_needs_the_development_files_of_${packages})
endfunction()
