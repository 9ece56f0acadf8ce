#include "upload/address.h"

#include "journal/hash.h"

#include <curl/curl.h>
#include <string.h>

#define OTLP_PATH "/v1/logs"
#define CLICKHOUSE_QUERY "query=INSERT INTO telemetry.events FORMAT JSONEachRow"

/// Adds the part with a terminator, and returns whether the URL has it.
static bool add_part(tlm_text *out, CURLU *url, CURLUPart part, unsigned flags) {
    char *text = NULL;
    if (curl_url_get(url, part, &text, flags) != CURLUE_OK) return false;
    tlm_text_add(out, text, strlen(text) + 1);
    curl_free(text);
    return true;
}

static bool part_is(CURLU *url, CURLUPart part, const char *expected) {
    char *text = NULL;
    bool is_equal = curl_url_get(url, part, &text, 0) == CURLUE_OK && strcmp(text, expected) == 0;
    curl_free(text);
    return is_equal;
}

/// Lists the values of parameters such as `password` and `api_key`. Returns whether one of the
/// parameters is ClickHouse's `query`.
static bool read_parameters(CURLU *url, tlm_text *secrets) {
    char *query = NULL;
    if (curl_url_get(url, CURLUPART_QUERY, &query, 0) != CURLUE_OK) return false;
    bool has_statement = false;
    for (const char *name = query; *name; name += *name == '&') {
        const char *end = name + strcspn(name, "&");
        const char *equals = memchr(name, '=', (size_t)(end - name));
        if (strncmp(name, "query=", 6) == 0) {
            has_statement = true;
        } else if (equals) {
            tlm_text_add(secrets, equals + 1, (size_t)(end - equals - 1));
            tlm_text_add(secrets, "", 1);
        }
        name = end;
    }
    curl_free(query);
    return has_statement;
}

static bool complete(tlm_endpoint *endpoint, CURLU *url) {
    bool has_statement = read_parameters(url, &endpoint->secrets);
    add_part(&endpoint->secrets, url, CURLUPART_PASSWORD, CURLU_URLDECODE);
    CURLUcode code = CURLUE_OK;
    if (endpoint->format == TELEMETRY_UPLOAD_OTLP && part_is(url, CURLUPART_PATH, "/")) {
        code = curl_url_set(url, CURLUPART_PATH, OTLP_PATH, 0);
    } else if (endpoint->format == TELEMETRY_UPLOAD_CLICKHOUSE && !has_statement) {
        code = curl_url_set(url, CURLUPART_QUERY, CLICKHOUSE_QUERY,
                            CURLU_APPENDQUERY | CURLU_URLENCODE);
    }
    return code == CURLUE_OK && add_part(&endpoint->url, url, CURLUPART_URL, 0);
}

/// Takes the URL apart on the way to the form that is safe to print.
static bool name_backend(tlm_endpoint *endpoint, CURLU *url) {
    curl_url_set(url, CURLUPART_USER, NULL, 0);
    curl_url_set(url, CURLUPART_PASSWORD, NULL, 0);
    curl_url_set(url, CURLUPART_FRAGMENT, NULL, 0);
    // The query counts, since it can name a table.
    if (!add_part(&endpoint->shown, url, CURLUPART_URL, 0)) return false;
    uint64_t hash = tlm_hash_bytes(endpoint->shown.data, endpoint->shown.size);
    endpoint->id = tlm_mix(hash + (uint64_t)endpoint->format);
    tlm_text_clear(&endpoint->shown);
    curl_url_set(url, CURLUPART_QUERY, NULL, 0);
    return add_part(&endpoint->shown, url, CURLUPART_URL, 0);
}

bool tlm_set_address(tlm_endpoint *endpoint, const char *text, tlm_text *problem) {
    CURLU *url = curl_url();
    bool is_usable =
        url && text && curl_url_set(url, CURLUPART_URL, text, 0) == CURLUE_OK &&
        (part_is(url, CURLUPART_SCHEME, "https") || part_is(url, CURLUPART_SCHEME, "http")) &&
        complete(endpoint, url) && name_backend(endpoint, url);
    curl_url_cleanup(url);
    // The text itself may hold a password, so it is not repeated.
    if (!is_usable) {
        tlm_text_add_string(problem, "the URL cannot be used; write it as https://HOST[:PORT]/PATH "
                                     "or http://..., with no spaces");
    }
    return is_usable;
}
