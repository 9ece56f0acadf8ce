#include "queue/budget.h"

typedef struct tally {
    const char *folder;
    uint64_t bytes;
} tally;

static bool add_file(void *user, const char *name) {
    tally *sum = user;
    char path[TLM_PATH_SIZE];
    tlm_path_info info;
    if (tlm_path_join(sum->folder, name, path) == 0 && tlm_path_stat(path, &info) == 0 &&
        info.is_regular) {
        sum->bytes += info.size;
    }
    return true;
}

void tlm_budget_measure(tlm_budget *budget, const char *folder) {
    tally sum = {folder, 0};
    if (budget->cap_bytes > 0 && tlm_folder_list(folder, add_file, &sum) == 0) {
        budget->used_bytes = sum.bytes;
    }
    budget->unmeasured_bytes = 0;
}

void tlm_budget_spend(tlm_budget *budget, uint64_t bytes, const char *folder) {
    budget->used_bytes += bytes;
    budget->unmeasured_bytes += bytes;
    // The nearer the cap, the less of what is left may be taken on trust.
    if (budget->unmeasured_bytes > tlm_budget_room(budget, true) / 16) {
        tlm_budget_measure(budget, folder);
    }
}

uint64_t tlm_budget_room(const tlm_budget *budget, bool essential) {
    if (budget->cap_bytes == 0) return UINT64_MAX;
    uint64_t reserve = budget->cap_bytes / 16 < 1 << 20 ? budget->cap_bytes / 16 : 1 << 20;
    uint64_t limit = budget->cap_bytes - (essential ? 0 : reserve);
    return limit > budget->used_bytes ? limit - budget->used_bytes : 0;
}
