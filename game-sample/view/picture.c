#include "view/picture.h"

#include "os.h"
#include "words.h"

#include <errno.h>
#include <string.h>

enum { ROW_BYTES = 3 * CANVAS_WIDTH };

typedef struct writer {
    FILE *file;
    uint32_t crc, adler_low, adler_high;
} writer;

static void put_byte(writer *w, uint32_t byte) {
    putc((int)(byte & 0xff), w->file);
    w->crc ^= byte & 0xff;
    for (int bit = 0; bit < 8; bit++) w->crc = w->crc >> 1 ^ (0xedb88320u & (0u - (w->crc & 1)));
}

static void put_big(writer *w, uint32_t value, int bytes) {
    while (bytes--) put_byte(w, value >> 8 * bytes);
}

static void put_little(writer *w, uint32_t value, int bytes) {
    for (int i = 0; i < bytes; i++) put_byte(w, value >> 8 * i);
}

static void write_ppm(writer *w, const canvas *c) {
    fprintf(w->file, "P6\n%d %d\n255\n", CANVAS_WIDTH, CANVAS_HEIGHT);
    for (int y = 0; y < CANVAS_HEIGHT; y++)
        for (int x = 0; x < CANVAS_WIDTH; x++) put_big(w, c->pixels[y][x], 3);
}

static void write_bmp(writer *w, const canvas *c) {
    enum { HEADER = 54, IMAGE = ROW_BYTES * CANVAS_HEIGHT, ONE_PLANE_OF_24_BITS = 24 << 16 | 1 };
    static const uint32_t header[13] = {
        HEADER + IMAGE, 0, HEADER, 40, CANVAS_WIDTH, CANVAS_HEIGHT, ONE_PLANE_OF_24_BITS, 0, IMAGE};
    fputs("BM", w->file);
    for (int i = 0; i < 13; i++) put_little(w, header[i], 4);
    for (int y = CANVAS_HEIGHT - 1; y >= 0; y--)
        for (int x = 0; x < CANVAS_WIDTH; x++) put_little(w, c->pixels[y][x], 3);
}

static void begin_chunk(writer *w, const char *type, uint32_t size) {
    put_big(w, size, 4);
    w->crc = UINT32_MAX;
    for (; *type; type++) put_byte(w, (uint32_t)*type);
}

static void end_chunk(writer *w) {
    put_big(w, ~w->crc, 4);
}

static void put_sample(writer *w, uint32_t byte) {
    put_byte(w, byte);
    w->adler_low = (w->adler_low + (byte & 0xff)) % 65521;
    w->adler_high = (w->adler_high + w->adler_low) % 65521;
}

// Each row is a stored deflate block, which needs no compressor.
static void write_png(writer *w, const canvas *c) {
    enum { BLOCK = 1 + ROW_BYTES, EIGHT_BIT_RGB = 0x0802, ZLIB_HEADER = 0x7801 };
    fputs("\x89PNG\r\n\x1a\n", w->file);
    begin_chunk(w, "IHDR", 13);
    put_big(w, CANVAS_WIDTH, 4);
    put_big(w, CANVAS_HEIGHT, 4);
    put_big(w, EIGHT_BIT_RGB, 2);
    put_big(w, 0, 3);
    end_chunk(w);

    begin_chunk(w, "IDAT", 2 + CANVAS_HEIGHT * (5 + BLOCK) + 4);
    put_big(w, ZLIB_HEADER, 2);
    for (int y = 0; y < CANVAS_HEIGHT; y++) {
        put_byte(w, y == CANVAS_HEIGHT - 1);
        put_little(w, BLOCK, 2);
        put_little(w, ~(uint32_t)BLOCK, 2);
        put_sample(w, 0); // No filter
        for (int x = 0; x < CANVAS_WIDTH; x++)
            for (int shift = 16; shift >= 0; shift -= 8) put_sample(w, c->pixels[y][x] >> shift);
    }
    put_big(w, w->adler_high << 16 | w->adler_low, 4);
    end_chunk(w);

    begin_chunk(w, "IEND", 0);
    end_chunk(w);
}

static void complain(const char *path) {
    fprintf(stderr, "game-sample: cannot write %s: %s\n", path, strerror(errno));
}

FILE *picture_create(const char *path) {
    FILE *file = os_create(path);
    if (!file) complain(path);
    return file;
}

bool picture_save(const canvas *c, FILE *file, const char *path) {
    writer w = {.file = file, .adler_low = 1};
    const char *ending = strrchr(path, '.');
    if (ending && same_word(ending, ".bmp")) {
        write_bmp(&w, c);
    } else if (ending && same_word(ending, ".ppm")) {
        write_ppm(&w, c);
    } else {
        write_png(&w, c);
    }
    bool is_whole = !ferror(file);
    if (fclose(file) == 0 && is_whole) return true;
    complain(path);
    return false;
}
