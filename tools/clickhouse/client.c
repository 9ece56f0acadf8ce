#include "clickhouse/client.h"

#include "cli/cli.h"

#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_REPLY_MIB 64
#define CONNECT_TIMEOUT_S 15L

struct clickhouse_client {
    CURL *curl;
    struct curl_slist *headers;
    tlm_text reply;
    char curl_message[CURL_ERROR_SIZE];
};

static size_t keep_reply(char *data, size_t one, size_t size, void *user) {
    (void)one;
    tlm_text *reply = user;
    if (reply->size + size > (size_t)MAX_REPLY_MIB << 20) return 0;
    tlm_text_add(reply, data, size);
    return reply->failed ? 0 : size;
}

static bool is_one_word(const char *key) {
    while (*key > ' ' && *key < 0x7F) key++;
    return !*key;
}

static struct curl_slist *headers_for(const char *key) {
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: text/plain");
    tlm_text authorization = {0};
    if (key) {
        tlm_text_printf(&authorization, "Authorization: Bearer %s", key);
        headers = headers ? curl_slist_append(headers, tlm_text_string(&authorization)) : NULL;
    }
    if (!headers || authorization.failed) cli_out_of_memory();
    tlm_text_free(&authorization);
    return headers;
}

clickhouse_client *clickhouse_open(const char *url, const char *key, const char *ca_file) {
    if (strncmp(url, "https://", 8) != 0 && strncmp(url, "http://", 7) != 0) {
        cli_error("the URL of ClickHouse must start with https:// or http://");
        return NULL;
    }
    if (key && !is_one_word(key)) {
        cli_error("the key must be one word of printable ASCII");
        return NULL;
    }
    clickhouse_client *client = cli_allocate(1, sizeof *client);
    CURL *curl = client->curl = curl_easy_init();
    if (!curl) cli_out_of_memory();
    client->headers = headers_for(key);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, client->headers);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_TIMEOUT_S);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, client->curl_message);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_reply);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &client->reply);
    if (ca_file) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, ca_file);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    return client;
}

void clickhouse_close(clickhouse_client *client) {
    if (!client) return;
    curl_easy_cleanup(client->curl);
    curl_slist_free_all(client->headers);
    tlm_text_free(&client->reply);
    free(client);
}

static CURLcode post(clickhouse_client *client, const char *sql) {
    size_t size = strlen(sql);
    while (size > 0 && strchr("; \t\r\n", sql[size - 1])) size--;
    tlm_text body = {0};
    tlm_text_add(&body, sql, size);
    tlm_text_add_string(&body, "\nFORMAT JSONCompact");
    if (body.failed) cli_out_of_memory();
    tlm_text_clear(&client->reply);
    *client->curl_message = 0;
    curl_easy_setopt(client->curl, CURLOPT_POSTFIELDS, tlm_text_string(&body));
    CURLcode result = curl_easy_perform(client->curl);
    tlm_text_free(&body);
    return result;
}

static void describe_transfer(const clickhouse_client *client, CURLcode result,
                              clickhouse_error *error) {
    const char *cause = *client->curl_message ? client->curl_message : curl_easy_strerror(result);
    const char *hint = result == CURLE_PEER_FAILED_VERIFICATION ? "; see --ca-file" : "";
    if (result == CURLE_WRITE_ERROR)
        snprintf(error->message, sizeof error->message, "the result is larger than %d MiB",
                 MAX_REPLY_MIB);
    else
        snprintf(error->message, sizeof error->message, "%s%s", cause, hint);
}

// A query that fails after its first rows were sent has status 200, and the error at the end.
static void describe_reply(const char *reply, long status, clickhouse_error *error) {
    const char *code = strstr(reply, "Code: ");
    if (code) error->code = (int)strtol(code + strlen("Code: "), NULL, 10);
    const char *text = code ? code : status == 200 ? "this is not a reply from ClickHouse" : reply;
    snprintf(error->message, sizeof error->message, "HTTP %ld: %.*s", status,
             (int)strcspn(text, "\r\n"), text);
}

json_t *clickhouse_select(clickhouse_client *client, const char *sql, clickhouse_error *error) {
    CURLcode result = post(client, sql);
    if (result != CURLE_OK) {
        describe_transfer(client, result, error);
        return NULL;
    }
    long status = 0;
    curl_easy_getinfo(client->curl, CURLINFO_RESPONSE_CODE, &status);
    const char *text = tlm_text_string(&client->reply);
    json_t *reply = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    if (status == 200 && json_object_get(reply, "data") && !json_object_get(reply, "exception"))
        return reply;
    json_decref(reply);
    describe_reply(text, status, error);
    return NULL;
}
