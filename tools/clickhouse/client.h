/// Queries over ClickHouse's HTTP interface.
#ifndef TOOLS_CLICKHOUSE_CLIENT_H
#define TOOLS_CLICKHOUSE_CLIENT_H

#include <jansson.h>

typedef struct clickhouse_client clickhouse_client;

/// `key` is sent as a bearer token, and never follows a redirect. It and `ca_file` may be NULL.
/// Returns NULL after printing why. Nothing is sent yet.
clickhouse_client *clickhouse_open(const char *url, const char *key, const char *ca_file);

/// Accepts NULL.
void clickhouse_close(clickhouse_client *client);

typedef struct clickhouse_error {
    char message[400];
    int code; ///< ClickHouse's own, or 0
} clickhouse_error;

/// The result in the JSONCompact format, with every number that is not in quotes as a real; or
/// NULL.
json_t *clickhouse_select(clickhouse_client *client, const char *sql, clickhouse_error *error);

#endif
