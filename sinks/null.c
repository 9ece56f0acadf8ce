#include <telemetry/sinks.h>

telemetry_sink telemetry_null_sink(void) {
    return (telemetry_sink){NULL, NULL};
}
