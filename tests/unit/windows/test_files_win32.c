// Reparse points, which Wine cannot make, by Windows' answers; and other programs' opens.
#include "support/test.h"

#include "platform/convert_win32.h"
#include "platform/file.h"

static DWORD tag; ///< Every file has it, unless it is 0

extern __typeof__(&GetFileAttributesW) __real___imp_GetFileAttributesW;
extern __typeof__(&GetFileInformationByHandleEx) __real___imp_GetFileInformationByHandleEx;

static DWORD WINAPI get_attributes(const wchar_t *path) {
    return __real___imp_GetFileAttributesW(path) | (tag ? FILE_ATTRIBUTE_REPARSE_POINT : 0);
}

static BOOL WINAPI get_information(HANDLE file, FILE_INFO_BY_HANDLE_CLASS kind, void *info,
                                   DWORD size) {
    if (!tag || kind != FileAttributeTagInfo) {
        return __real___imp_GetFileInformationByHandleEx(file, kind, info, size);
    }
    *(FILE_ATTRIBUTE_TAG_INFO *)info = (FILE_ATTRIBUTE_TAG_INFO){FILE_ATTRIBUTE_REPARSE_POINT, tag};
    return TRUE;
}

__typeof__(&GetFileAttributesW) __wrap___imp_GetFileAttributesW = get_attributes;
__typeof__(&GetFileInformationByHandleEx) __wrap___imp_GetFileInformationByHandleEx =
    get_information;

static bool is_link_with(const char *path, DWORD given) {
    tag = given;
    tlm_path_info info;
    int error = tlm_path_stat(path, &info);
    tag = 0;
    assert_int_equal(error, 0);
    return info.is_link;
}

static void links_and_junctions_are_links_and_cloud_folders_are_not(void **state) {
    assert_true(is_link_with(*state, IO_REPARSE_TAG_SYMLINK));
    assert_true(is_link_with(*state, IO_REPARSE_TAG_MOUNT_POINT));
    assert_false(is_link_with(*state, IO_REPARSE_TAG_CLOUD));
    assert_false(is_link_with(*state, IO_REPARSE_TAG_CLOUD_7));
    assert_false(is_link_with(*state, IO_REPARSE_TAG_DEDUP));
    assert_false(is_link_with(*state, 0));
}

static void a_live_spool_can_be_copied_and_read_whole(void **state) {
    enum { SIZE = 65536 };
    test_path path = path_in(*state, "a.spool"), copy = path_in(*state, "copy");
    tlm_file spool;
    void *pages;
    assert_int_equal(tlm_file_open(&spool, path.text, TLM_OPEN_CREATE), 0);
    assert_int_equal(tlm_file_lock(&spool), 0);
    assert_false(tlm_file_is_remote(&spool));
    assert_int_equal(tlm_file_allocate(&spool, SIZE), 0);
    assert_int_equal(tlm_map_file(&spool, SIZE, &pages), 0);
    memset(pages, 'x', SIZE);

    tlm_wide_path from, to;
    assert_int_equal(tlm_widen_path(path.text, &from), 0);
    assert_int_equal(tlm_widen_path(copy.text, &to), 0);
    assert_true(CopyFileW(from.text, to.text, TRUE));
    HANDLE reader = CreateFileW(from.text, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                OPEN_EXISTING, 0, NULL);
    static char bytes[2 * SIZE];
    DWORD got = 0;
    assert_true(ReadFile(reader, bytes, sizeof bytes, &got, NULL));
    assert_int_equal(strspn(bytes, "x"), SIZE);
    CloseHandle(reader);

    // The limit in docs/platforms.md: the mapping alone bars a reader that allows no writer.
    tlm_file_close(&spool);
    reader = CreateFileW(from.text, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    assert_true(reader == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION);
    tlm_unmap_file(pages, SIZE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(links_and_junctions_are_links_and_cloud_folders_are_not),
        test_in_folder(a_live_spool_can_be_copied_and_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
