/// The way to one backend: rows go in, and a verdict comes back.
#ifndef TLM_UPLOAD_LINK_H
#define TLM_UPLOAD_LINK_H

#include "upload/batch.h"
#include "upload/gzip.h"
#include "upload/http.h"

/// Asked many times a second while a request is open. True cancels it.
typedef struct tlm_stop_hook {
    bool (*should_stop)(void *user);
    void *user;
} tlm_stop_hook;

/// Stays where it is while it is open.
typedef struct tlm_link {
    const tlm_endpoint *endpoint;
    tlm_stop_hook stop;
    tlm_row_writer writer;
    tlm_gzip gzip;
    tlm_http *http;
    tlm_text lone_body;
    tlm_json_parser parser;

    const tlm_reply *reply; ///< To the last request
    tlm_verdict verdict;
    uint64_t left_out; ///< Rows that the server dropped from a request that it accepted
    uint64_t requests;
} tlm_link;

/// Returns false without memory. Close the link either way.
bool tlm_link_open(tlm_link *link, const tlm_endpoint *endpoint, tlm_stop_hook stop,
                   const telemetry_allocator *allocator);
void tlm_link_close(tlm_link *link);

/// Makes the batch's body from its first unsettled row up to `end`, unless it holds just that. An
/// open request moves on meanwhile.
void tlm_link_pack(tlm_link *link, tlm_batch *batch, size_t end);

/// Opens a request with the batch's body, or with one row's text.
void tlm_link_start(tlm_link *link, const tlm_batch *batch);
void tlm_link_start_lone(tlm_link *link, telemetry_span row);

/// Waits for the verdict. Returns false if the hook stopped it.
bool tlm_link_wait(tlm_link *link);

/// Adds what happened to the last request, and the way out if there is one.
void tlm_link_explain(const tlm_link *link, tlm_text *out);

#endif
