/// The URL of an endpoint.
#ifndef TLM_UPLOAD_ADDRESS_H
#define TLM_UPLOAD_ADDRESS_H

#include "upload/endpoint.h"

/// Sets `url`, `shown` and `id`, adding the path or the query that the format needs where the URL
/// has none, and lists the URL's secrets.
bool tlm_set_address(tlm_endpoint *endpoint, const char *url, tlm_text *problem);

#endif
