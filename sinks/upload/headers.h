/// The headers of an endpoint, the key's among them.
#ifndef TLM_UPLOAD_HEADERS_H
#define TLM_UPLOAD_HEADERS_H

#include "upload/endpoint.h"

/// Lists the headers and their secrets. A name or a value that could end its line is refused.
bool tlm_set_headers(tlm_endpoint *endpoint, const telemetry_uploader *uploader, tlm_text *problem);

#endif
