#include "queue/files.h"

#include "platform/clock.h"
#include "platform/file.h"
#include "platform/process.h"

#include <errno.h>
#include <string.h>

int tlm_files_name(tlm_files *files, const char *path) {
    int error = tlm_path_absolute(path, files->path);
    if (error) return error;
    memcpy(files->folder, files->path, (size_t)(tlm_path_name(files->path) - files->path));
    return tlm_spool_path(files->path, files->spool_path) ? 0 : ENAMETOOLONG;
}

/// Until the lock is ours, another process may take the new spool for a dead one and remove it.
static int claim_spool(tlm_files *files, tlm_open_mode mode) {
    for (int attempt = 0; attempt < 100; attempt++) {
        int error =
            files->spool.is_open ? 0 : tlm_file_open(&files->spool, files->spool_path, mode);
        if (error) return error;
        // On a file system without locks, the header says who holds it.
        if (tlm_file_lock(&files->spool) == EWOULDBLOCK) {
            tlm_sleep_ms(1);
        } else if (tlm_file_is_removed(&files->spool)) {
            tlm_file_close(&files->spool);
        } else {
            return 0;
        }
    }
    tlm_file_close(&files->spool);
    return EEXIST;
}

static int map_spool(tlm_files *files) {
    void *pages = NULL;
    int error = tlm_file_allocate(&files->spool, files->spool_size);
    if (!error) error = tlm_map_file(&files->spool, files->spool_size, &pages);
    if (error) {
        tlm_file_truncate(&files->spool, 0);
        pages = tlm_map_memory(files->spool_size);
    }
    files->mapping_error = error;
    files->header = pages;
    return pages ? 0 : ENOMEM;
}

static void write_header(tlm_files *files, tlm_spool_kind kind, uint64_t ring_bytes) {
    tlm_spool_header *header = files->header;
    header->version = TLM_SPOOL_VERSION;
    header->kind = (uint16_t)kind;
    header->file_is_jsonl = strlen(files->spool_path) == strlen(files->path);
    header->ring_bytes = ring_bytes;
    tlm_random_bytes(&header->salt, sizeof header->salt);
    header->life.process_id = tlm_process_id();
    header->life.machine = tlm_machine_hash(header->salt);
    header->life.has_no_lock = !files->spool.is_locked;
    // Last, so that a kill leaves a whole header or what reads as none.
    uint64_t magic;
    memcpy(&magic, TLM_SPOOL_MAGIC, sizeof magic);
    tlm_store_release((tlm_atomic_u64 *)(void *)header->magic, magic);
}

int tlm_files_create(tlm_files *files, tlm_spool_kind kind, uint64_t ring_bytes) {
    tlm_open_mode mode = tlm_create_mode(kind);
    files->spool_size = (size_t)tlm_spool_bytes(TLM_SPOOL_VERSION, ring_bytes);
    // The spool comes first, because a file without one is taken to be finished.
    int error = claim_spool(files, mode);
    if (error) return error;
    error = tlm_file_open(&files->file, files->path, mode);
    if (!error) error = map_spool(files);
    if (error) {
        tlm_files_close(files, true);
        return error;
    }
    write_header(files, kind, ring_bytes);
    return 0;
}

void tlm_files_checkpoint(tlm_files *files, tlm_checkpoint checkpoint, const tlm_ledger *ledger) {
    uint64_t turn = files->header->turn + 1;
    if (ledger) memcpy((char *)files->header + tlm_ledger_offset(turn), ledger, sizeof *ledger);
    tlm_prepare_checkpoint(files->header, checkpoint);
    // Pairs with whoever reads the spool after a kill.
    tlm_store_release((tlm_atomic_u64 *)&files->header->turn, turn);
}

bool tlm_is_gone(tlm_file *file, const char *path) {
    tlm_path_info info;
    return tlm_file_is_removed(file) || tlm_path_stat(path, &info) == ENOENT;
}

bool tlm_files_are_erased(tlm_files *files) {
    uint32_t is_erased = 0;
    size_t got; // From the file, since the header may be in plain memory
    tlm_file_read_at(&files->spool, offsetof(tlm_spool_header, life.is_erased), &is_erased,
                     sizeof is_erased, &got);
    return is_erased;
}

int tlm_files_remake(tlm_files *files, tlm_spool_kind kind, uint64_t *size) {
    tlm_file file = {0};
    int error = tlm_folder_make(files->folder);
    if (!error) error = tlm_file_open(&file, files->path, tlm_create_mode(kind));
    if (error == EEXIST) error = tlm_file_open(&file, files->path, TLM_OPEN_UPDATE);
    if (!error) error = tlm_file_size(&file, size);
    tlm_file_close(error ? &file : &files->file);
    if (!error) files->file = file;
    return error;
}

void tlm_files_unmap(tlm_files *files) {
    if (files->header && files->mapping_error) tlm_unmap_memory(files->header, files->spool_size);
    if (files->header && !files->mapping_error) tlm_unmap_file(files->header, files->spool_size);
    files->header = NULL;
}

void tlm_files_close(tlm_files *files, bool is_drained) {
    uint64_t size;
    bool is_empty = files->file.is_open && tlm_file_size(&files->file, &size) == 0 && size == 0;
    // The name of a file that was erased may be a newer queue's by now.
    bool removes_file = is_drained && is_empty && !tlm_file_is_removed(&files->file);
    bool removes_spool = (is_drained || files->mapping_error) && !files->has_lost_spool &&
                         !tlm_file_is_removed(&files->spool);
    tlm_file_close(&files->file);
    if (removes_file) tlm_path_remove(files->path);
    if (removes_spool) tlm_path_remove(files->spool_path);
    tlm_file_close(&files->spool);
}
