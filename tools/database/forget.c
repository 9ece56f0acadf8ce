#include "database/forget.h"

#include "database/event_key.h"
#include "database/statement.h"
#include "database/tombstones.h"
#include "forget_script.h"

#include <string.h>

bool database_is_hashed_id(const char *text) {
    return strlen(text) == ID_DIGITS && strspn(text, "0123456789abcdef") == ID_DIGITS;
}

static telemetry_span text_of(sqlite3_value *value) {
    const char *data = (const char *)sqlite3_value_text(value);
    return (telemetry_span){data, (size_t)sqlite3_value_bytes(value)};
}

static void sql_tombstone(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    tombstone made = tombstones_make(sqlite3_user_data(context), text_of(arguments[0]));
    sqlite3_result_blob(context, &made, sizeof made, SQLITE_TRANSIENT);
}

// An event_id as _other_ids keeps it.
static void sql_other_id(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    event_key key = event_key_of(text_of(arguments[0]), (telemetry_span){0}, 0);
    if (key.is_uuid)
        sqlite3_result_blob(context, key.uuid, sizeof key.uuid, SQLITE_TRANSIENT);
    else
        sqlite3_result_value(context, arguments[0]);
}

static bool define(sqlite3 *db, const char *name, void *user,
                   void (*call)(sqlite3_context *, int, sqlite3_value **)) {
    int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY;
    return sqlite3_create_function(db, name, 1, flags, user, call, NULL, NULL) == SQLITE_OK ||
           database_fail(db);
}

static bool run_script(sqlite3 *db, const char *id, const char *instances) {
    const char *parameters[] = {id, id && database_is_hashed_id(id) ? id : NULL, instances};
    for (const char *rest = forget_script[0].text;;) {
        sqlite3_stmt *statement = NULL;
        if (sqlite3_prepare_v2(db, rest, -1, &statement, &rest) != SQLITE_OK)
            return database_fail(db);
        if (!statement) return true;
        for (int i = 0; i < 3 && i < sqlite3_bind_parameter_count(statement); i++)
            sqlite3_bind_text(statement, i + 1, parameters[i], -1, SQLITE_STATIC);
        bool succeeded = statement_run(statement);
        sqlite3_finalize(statement);
        if (!succeeded) return false;
    }
}

static bool erase(sqlite3 *db, const char *const *ids, size_t count, const char *instances,
                  forget_summary *summary) {
    tombstones maker = {0};
    bool succeeded =
        define(db, "tombstone", &maker, sql_tombstone) &&
        define(db, "other_id", NULL, sql_other_id) &&
        database_run(db, "CREATE TEMP TABLE erased AS SELECT 0 AS events, 0 AS mentions");
    for (size_t i = 0; succeeded && i < count; i++) succeeded = run_script(db, ids[i], instances);
    define(db, "tombstone", NULL, NULL);
    tombstones_free(&maker);
    return succeeded &&
           statement_integer_of(db, "SELECT events FROM temp.erased", &summary->events) &&
           statement_integer_of(db, "SELECT mentions FROM temp.erased", &summary->mentions) &&
           database_run(db, "DROP TABLE temp.erased");
}

bool database_forget(sqlite3 *db, const char *const *ids, size_t count, forget_summary *summary) {
    // Secure deletion misses the copies that SQLite leaves when it moves a row between pages. The
    // checkpoint is for a database that its user switched to a write-ahead log.
    return database_run(db, "BEGIN IMMEDIATE") &&
           statement_end_transaction(db, erase(db, ids, count, NULL, summary)) &&
           database_run(db, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
}

bool database_forget_instances(sqlite3 *db, const char *instances, forget_summary *summary) {
    return erase(db, (const char *[]){NULL}, 1, instances, summary);
}
