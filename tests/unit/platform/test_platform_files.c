// What the library relies on in every back end's files, folders and mappings.
#include "support/test.h"

#include "platform/clock.h"
#include "platform/console.h"
#include "platform/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static tlm_file opened(const char *folder, const char *name, tlm_open_mode mode) {
    tlm_file file;
    assert_int_equal(tlm_file_open(&file, path_in(folder, name).text, mode), 0);
    return file;
}

static void assert_holds(const char *path, const char *expected) {
    char *text = read_file(path, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static void bytes_are_kept_as_they_are_and_reads_stop_at_the_end(void **state) {
    tlm_file file = opened(*state, "a", TLM_OPEN_CREATE_PRIVATE);
    assert_int_equal(tlm_file_write_at(&file, 0, "1\n\x1a\r\nrest", 9), 0);
    assert_int_equal(tlm_file_truncate(&file, 5), 0);
    assert_int_equal(tlm_file_sync(&file), 0);
    char text[16] = "";
    size_t got;
    assert_int_equal(tlm_file_read_at(&file, 1, text, sizeof text, &got), 0);
    assert_string_equal(text, "\n\x1a\r\n");
    assert_int_equal(tlm_file_read_at(&file, UINT64_C(1) << 32, text, sizeof text, &got), 0);
    assert_int_equal(got, 0);
    tlm_file_close(&file);

    file = opened(*state, "a", TLM_OPEN_READ);
    assert_int_equal(tlm_file_read(&file, text, sizeof text, &got), 0);
    assert_int_equal(got, 5);
    assert_int_equal(tlm_file_read(&file, text, sizeof text, &got), 0);
    assert_int_equal(got, 0);
    assert_int_not_equal(tlm_file_write_at(&file, 0, "x", 1), 0);
    tlm_file_close(&file);
    assert_int_equal(tlm_file_write_at(&file, 0, "x", 1), EBADF);
}

static void failures_are_the_same_errno_values_everywhere(void **state) {
    test_path taken = path_in(*state, "taken"), absent = path_in(*state, "absent/file");
    write_file(taken.text, "kept", 4);
    tlm_file file;
    tlm_path_info info;
    assert_int_equal(tlm_file_open(&file, taken.text, TLM_OPEN_CREATE), EEXIST);
    assert_int_equal(tlm_file_open(&file, *state, TLM_OPEN_CREATE), EEXIST);
    assert_int_equal(tlm_file_open(&file, *state, TLM_OPEN_UPDATE), EISDIR);
    assert_int_equal(tlm_file_open(&file, absent.text, TLM_OPEN_CREATE), ENOENT);
    assert_int_equal(tlm_file_open(&file, "", TLM_OPEN_READ), ENOENT);
    assert_false(file.is_open);
    assert_int_equal(tlm_path_stat(absent.text, &info), ENOENT);
    assert_int_equal(tlm_path_remove(absent.text), ENOENT);
    assert_int_equal(tlm_folder_make(taken.text), ENOTDIR);
    assert_int_equal(tlm_folder_list(taken.text, NULL, NULL), ENOTDIR);
    assert_int_equal(tlm_folder_list(absent.text, NULL, NULL), ENOENT);
    assert_holds(taken.text, "kept");
}

static void a_lock_bars_other_locks_until_it_is_closed_and_bars_nothing_else(void **state) {
    tlm_file holder = opened(*state, "a", TLM_OPEN_CREATE);
    tlm_file writer = opened(*state, "a", TLM_OPEN_UPDATE);
    tlm_file reader = opened(*state, "a", TLM_OPEN_READ);
    assert_int_equal(tlm_file_lock(&holder), 0);
    assert_int_equal(tlm_file_lock(&writer), EWOULDBLOCK);
    assert_int_equal(tlm_file_write_at(&writer, 0, "free", 4), 0);
    assert_holds(path_in(*state, "a").text, "free");
    tlm_file_close(&writer);
    assert_int_equal(tlm_file_lock(&reader), EWOULDBLOCK);
    tlm_file_close(&holder);
    assert_int_equal(tlm_file_lock(&reader), 0);
    tlm_file_close(&reader);
}

static void assert_removed(tlm_file *file) {
    assert_int_equal(tlm_file_write_at(file, 0, "still usable", 12), 0);
#ifndef _WIN32 // Wine does not tell until the last close.
    assert_true(tlm_file_is_removed(file));
#endif
    tlm_file_close(file);
}

static void an_open_file_can_be_removed(void **state) {
    test_path path = path_in(*state, "a");
    tlm_file file = opened(*state, "a", TLM_OPEN_CREATE);
    assert_false(tlm_file_is_removed(&file));
    assert_int_equal(tlm_path_remove(path.text), 0);
    assert_removed(&file);
    assert_int_equal(tlm_path_stat(path.text, &(tlm_path_info){0}), ENOENT);
}

static void a_store_to_a_mapping_is_in_the_file(void **state) {
    enum { SIZE = 100000 };
    tlm_file file = opened(*state, "a", TLM_OPEN_CREATE);
    void *pages;
    assert_int_equal(tlm_file_allocate(&file, SIZE), 0);
    assert_int_equal(tlm_map_file(&file, SIZE, &pages), 0);
    memset(pages, 'x', SIZE);
    tlm_prefault((char *)pages + 1, SIZE - 1);
    char *text = read_file(path_in(*state, "a").text, NULL);
    assert_int_equal(strspn(text, "x"), SIZE);
    free(text);
    tlm_unmap_file(pages, SIZE);
    tlm_file_close(&file);
}

static void renaming_replaces(void **state) {
    test_path draft = path_in(*state, "draft"), final = path_in(*state, "final");
    write_file(draft.text, "new", 3);
    write_file(final.text, "older", 5);
    assert_int_equal(tlm_path_rename(draft.text, final.text), 0);
    assert_holds(final.text, "new");
    assert_int_equal(tlm_path_rename(draft.text, final.text), ENOENT);
}

static bool add_name(void *names, const char *name) {
    snprintf((char *)names + strlen(names), 64, "[%s]", name);
    return true;
}

static void a_path_may_be_long_and_in_any_script(void **state) {
    test_path folder = path_in(*state, "Игрок 1/テスト😀");
    for (int i = 0; i < 12; i++) folder = path_in(folder.text, "a folder with a long name");
    assert_int_equal(tlm_folder_make(folder.text), 0);
    assert_int_equal(tlm_folder_make(folder.text), 0);
    test_path path = path_in(folder.text, "€.jsonl");
    write_file(path.text, "abc", 3);

    char names[256] = "";
    assert_int_equal(tlm_folder_list(folder.text, add_name, names), 0);
    assert_string_equal(names, "[€.jsonl]");
    tlm_path_info info;
    assert_int_equal(tlm_path_stat(path.text, &info), 0);
    assert_true(info.is_regular && !info.is_folder && !info.is_link && info.size == 3);
    assert_true(llabs(tlm_wall_ns() - info.modified_ns) < INT64_C(3600) * TLM_NS_PER_S);

    char resolved[TLM_PATH_SIZE], absolute[TLM_PATH_SIZE];
    assert_int_equal(tlm_path_resolve(path.text, resolved), 0);
    assert_int_equal(tlm_path_absolute(resolved, absolute), 0);
    assert_string_equal(absolute, resolved);
    assert_string_equal(tlm_path_name(resolved), "€.jsonl");
    assert_true(tlm_path_is_same(resolved, path.text));
    assert_false(tlm_path_is_same(folder.text, path.text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(bytes_are_kept_as_they_are_and_reads_stop_at_the_end),
        test_in_folder(failures_are_the_same_errno_values_everywhere),
        test_in_folder(a_lock_bars_other_locks_until_it_is_closed_and_bars_nothing_else),
        test_in_folder(an_open_file_can_be_removed),
        test_in_folder(a_store_to_a_mapping_is_in_the_file),
        test_in_folder(renaming_replaces),
        test_in_folder(a_path_may_be_long_and_in_any_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
