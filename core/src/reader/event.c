#include "reader/event.h"

static bool is_clean(const tlm_event_line *event) {
    const tlm_json *context = event->values[TLM_KEY_CONTEXT];
    return !event->object && tlm_json_is_tidy(event->payload) &&
           (!context || tlm_json_is_tidy(context));
}

/// A null is kept where the line had one, or has to have the key.
static bool has_key(const tlm_event_line *event, tlm_event_key key) {
    if (event->values[key] || key == TLM_KEY_PAYLOAD) return true;
    if (!event->object) return key < TLM_KEY_PAYLOAD;
    return tlm_json_get(event->object, tlm_event_key_name(key)) != NULL;
}

static void write_members(tlm_text *out, const tlm_event_line *event) {
    const char *opener = "{\"";
    for (tlm_event_key key = 0; key < TLM_KEY_COUNT; key++) {
        if (!has_key(event, key)) continue;
        tlm_text_add_string(out, opener);
        tlm_text_add_string(out, tlm_event_key_name(key));
        tlm_text_add_string(out, "\":");
        tlm_json_write(out, key == TLM_KEY_PAYLOAD ? event->payload : event->values[key]);
        opener = ",\"";
    }
    TLM_JSON_EACH(member, event->object) {
        if (tlm_event_key_of(member) != TLM_KEY_COUNT) continue;
        tlm_text_add_string(out, ",");
        tlm_json_write(out, tlm_json_key(member));
        tlm_text_add_string(out, ":");
        tlm_json_write(out, member);
    }
    tlm_text_add_string(out, "}");
}

void tlm_event_write(tlm_text *out, const tlm_event_line *event) {
    if (is_clean(event))
        tlm_text_add(out, event->text.data, event->text.size);
    else
        write_members(out, event);
    tlm_text_add(out, "\n", 1);
}
