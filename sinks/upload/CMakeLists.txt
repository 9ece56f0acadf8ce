telemetry_sources(sources *.c)
telemetry_library(upload SOURCES ${sources} PRIVATE CURL::libcurl ZLIB::ZLIB OpenSSL::Crypto
                  PACKAGES CURL ZLIB OpenSSL PKG_CONFIG libcurl zlib libcrypto)
if(TARGET telemetry_upload)
    target_include_directories(telemetry_upload PRIVATE ..)
endif()
