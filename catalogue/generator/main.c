/// telemetry-generate CATALOGUE OUTPUT, which `telemetry_add_catalogue` runs during a game's build.
/// The output is a C header, or C# when its name ends in .cs.
///
/// It is built for the machine that builds, without the platform layer. Its paths come straight
/// from `argv`, in the encoding that `fopen` takes.
#include "generate.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void print_mistake(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

static catalogue *read_catalogue(const char *path) {
    static char text[CATALOGUE_MAX_BYTES + 1];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(text, 1, sizeof text, file) : 0;
    bool was_read = file && !ferror(file);
    if (!was_read) fprintf(stderr, "%s: cannot read the catalogue: %s\n", path, strerror(errno));
    if (file) fclose(file);

    catalogue_reporter reporter = {print_mistake, NULL};
    catalogue *c = was_read ? catalogue_parse(text, size, path, reporter) : NULL;
    if (c && catalogue_check_names(c, path, reporter)) return c;
    catalogue_free(c);
    return NULL;
}

static bool save(const char *path, const tlm_text *text) {
    FILE *file = text->failed ? NULL : fopen(path, "wb");
    bool saved = file && fwrite(text->data, 1, text->size, file) == text->size;
    if (file && fclose(file) != 0) saved = false;
    if (saved) return true;
    fprintf(stderr, "%s: cannot write: %s\n", path, strerror(errno));
    // Half a header would look up to date to the next build.
    if (file) remove(path);
    return false;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: telemetry-generate CATALOGUE telemetry_events.h|TelemetryEvents.cs\n",
              stderr);
        return 2;
    }
    catalogue *c = read_catalogue(argv[1]);
    if (!c) return 2;
    const char *extension = strrchr(argv[2], '.');
    bool is_csharp = extension && strcmp(extension, ".cs") == 0;
    tlm_text code = {0};
    (is_csharp ? catalogue_write_csharp : catalogue_write_c)(c, &code);
    bool saved = save(argv[2], &code);
    tlm_text_free(&code);
    catalogue_free(c);
    return saved ? 0 : 2;
}
