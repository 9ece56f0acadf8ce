telemetry_library(jansson SOURCES emit.c PUBLIC Jansson::Jansson PACKAGES Jansson PKG_CONFIG jansson)
