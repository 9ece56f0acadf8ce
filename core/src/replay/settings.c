/// The settings in a journal's header, as the game's own kinds.
#include "replay/replay.h"

static const tlm_json *find_setting(const tlm_json *header, const char *key) {
    const tlm_json *value = tlm_json_get(tlm_json_get(header, "settings"), key);
    if (value || strncmp(key, "window_", strlen("window_")) != 0) return value;
    return tlm_json_get(tlm_json_get(header, "window"), key + strlen("window_"));
}

/// Terminated, and kept as long as the replay. `live` without memory.
static const char *keep_string(tlm_replay *replay, const tlm_json *string, const char *live) {
    tlm_text scratch = {.allocator = &replay->config->allocator};
    telemetry_span text = tlm_json_string(string, &scratch);
    const void *kept = scratch.failed ? NULL : tlm_table_get(&replay->setting_strings, text, 0);
    tlm_text_free(&scratch);
    if (!kept) tlm_recording_doubt(&replay->recording, replay->frame, "memory ran out");
    return kept ? tlm_table_name(kept).data : live;
}

telemetry_field tlm_replay_setting(tlm_replay *replay, telemetry_field live) {
    const tlm_json *value = live.key ? find_setting(replay->recording.header, live.key) : NULL;
    switch (live.kind) {
    case TELEMETRY_KIND_BOOL:
        if (tlm_json_is(value, TLM_JSON_BOOL)) live.as.boolean = tlm_json_is_true(value);
        break;
    case TELEMETRY_KIND_INT: tlm_json_int64(value, &live.as.int64); break;
    case TELEMETRY_KIND_UINT: tlm_json_uint64(value, &live.as.uint64); break;
    case TELEMETRY_KIND_FLOAT:
        live.as.float32 = (float)tlm_json_double_or(value, live.as.float32);
        break;
    case TELEMETRY_KIND_DOUBLE: live.as.float64 = tlm_json_double_or(value, live.as.float64); break;
    case TELEMETRY_KIND_STRING:
        if (tlm_json_is(value, TLM_JSON_NULL)) live.as.string = NULL;
        if (tlm_json_is(value, TLM_JSON_STRING))
            live.as.string = keep_string(replay, value, live.as.string);
        break;
    default: break;
    }
    return live;
}
