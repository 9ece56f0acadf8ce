/// Any bytes as a catalogue. It is either refused with a reason, or good for code and for docs.
#include "fuzz.h"

#include "diff.h"
#include "generate.h"

static void count_mistake(void *count, const char *message) {
    for (const char *at = message; *at; at++) REQUIRE((uint8_t)*at >= ' ');
    ++*(int *)count;
}

static void refuse_change(void *user, const catalogue_change *change) {
    (void)user;
    REQUIRE(!change);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int mistakes = 0;
    catalogue_reporter reporter = {count_mistake, &mistakes};
    catalogue *c = catalogue_parse((const char *)data, size, "events.json", reporter);
    REQUIRE((c == NULL) == (mistakes > 0));
    if (!c) return 0;

    tlm_text text = {0};
    catalogue_diff(c, c, refuse_change, NULL);
    catalogue_write_markdown(c, &text);
    if (catalogue_check_names(c, "events.json", reporter)) catalogue_write_c(c, &text);
    REQUIRE(text.size > 0 && !text.failed);
    tlm_text_free(&text);
    catalogue_free(c);
    return 0;
}
