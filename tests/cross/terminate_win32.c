/// Ends each process whose id comes on standard input, as Task Manager does.
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(void) {
    for (char line[32]; fgets(line, sizeof line, stdin);) {
        HANDLE process = OpenProcess(PROCESS_TERMINATE, FALSE, strtoul(line, NULL, 10));
        if (!process || !TerminateProcess(process, 99)) return 1;
        CloseHandle(process);
    }
    return 0;
}
