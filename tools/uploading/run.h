/// One run of `telemetry upload`: every event under some paths goes to the sender.
#ifndef TOOLS_UPLOADING_RUN_H
#define TOOLS_UPLOADING_RUN_H

#include "input/input.h"
#include "upload/endpoint.h"

/// With no timeout, a run gives up once nothing has been delivered for so long.
#define UPLOAD_PATIENCE_S 60

typedef struct upload_request {
    const char *const *paths;
    size_t path_count;
    const tlm_endpoint *endpoint;
    double timeout_s; ///< For the whole run; 0 for none
    bool starts_again;
} upload_request;

typedef struct upload_outcome {
    input_totals input;
    uint64_t delivered;
    uint64_t settled_before; ///< By earlier runs
    uint64_t refused;
    uint64_t set_aside_before; ///< By earlier runs, and still in a .rejected file
    uint64_t replayed;
    uint64_t requests;
    bool gave_up; ///< The reason was printed
} upload_outcome;

upload_outcome upload_run(const upload_request *request);

#endif
