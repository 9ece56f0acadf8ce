// Finding programs, and measuring a run of one.
#include "bench.h"

#include "platform/clock.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

bench_path bench_own_program(const char *name) {
    bench_path path = bench_path_in(BENCH_BUILD_DIR "/bin", name);
    return access(path.text, X_OK) == 0 ? path : bench_path_in(BENCH_BUILD_DIR "/tests/bin", name);
}

bool bench_find_peer(const char *name, bench_path *path) {
    const char *searched = getenv("PATH"), *tools = getenv("TELEMETRY_TOOLS");
    tlm_text folders = {0};
    tlm_text_printf(&folders, "%s:/usr/sbin:%s/bin", searched ? searched : "",
                    tools ? tools : BENCH_SOURCE_DIR "/.tools");
    bool is_found = false;
    char *rest = folders.data;
    for (const char *folder; !is_found && (folder = strsep(&rest, ":"));) {
        *path = bench_path_in(folder, name);
        is_found = folder[0] == '/' && access(path->text, X_OK) == 0;
    }
    tlm_text_free(&folders);
    return is_found;
}

static void become(const char *folder, const char *const *argv, const char *output) {
    bool is_ready = chdir(folder) == 0 && dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0 &&
                    dup2(open(output ? output : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC, 0666),
                         STDOUT_FILENO) >= 0;
    if (is_ready) execvp(argv[0], (char *const *)argv);
    perror(argv[0]);
    _exit(127);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

bench_cost bench_run(bench *b, const char *const *argv, const char *output) {
    uint64_t start_ns = tlm_steady_ns();
    pid_t child = fork();
    if (child == 0) become(b->folder, argv, output);
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) return (bench_cost){.status = 127};
    return (bench_cost){
        .wall_s = (double)(tlm_steady_ns() - start_ns) / TLM_NS_PER_S,
        .cpu_s = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
        .peak_mb = (double)usage.ru_maxrss * 1024 / 1e6,
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
    };
}

bench_cost bench_run_ok(bench *b, const char *const *argv, const char *output) {
    bench_cost cost = bench_run(b, argv, output);
    if (cost.status != 0) bench_fail(b, "%s exited with %d", argv[0], cost.status);
    return cost;
}
