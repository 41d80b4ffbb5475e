/* Linked with a C or C++ solution that holds many candidates. It takes over before
   the solution's own initialisers, and forks once for each candidate. A solution may
   have its own read, write, open or close, so those names are avoided. */
#define _GNU_SOURCE 1
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif
int df_pick[DF_SITES];
int df_cover;
void df_reached(int site) {
    static char seen[DF_SITES];
    if (!seen[site]) dprintf(df_cover, "@%d\n", site);
    seen[site] = 1;
}
#ifdef __cplusplus
}
#endif

static char *next_line(char **text) {
    char *line = *text;
    *text = strchr(line, '\n');
    *(*text)++ = 0;
    return line;
}

static void become(char *picks, const char *input, const char *output, long micros, long room) {
    struct itimerval timer = {{0, 0}, {0, 0}};
    struct rlimit size;
    if (!*picks) df_cover = dup(2);
    while (*picks) {
        long site = strtol(picks, &picks, 10);
        df_pick[site] = (int)strtol(picks, &picks, 10);
    }
    dup2(openat(AT_FDCWD, input, O_RDONLY), 0);
    dup2(openat(AT_FDCWD, output, O_WRONLY), 1);
    dup2(openat(AT_FDCWD, "/dev/null", O_WRONLY), 2);
    size.rlim_cur = size.rlim_max = room;
    setrlimit(RLIMIT_FSIZE, &size);
    timer.it_value.tv_sec = micros / 1000000;
    timer.it_value.tv_usec = micros % 1000000;
    setitimer(ITIMER_PROF, &timer, NULL);
    alarm(5 + micros / 20000);
}

__attribute__((constructor(101))) static void drive(void) {
    struct stat info;
    char *text, *end, *input, *output, *buffer;
    long count, micros, room, size;
    int file;
    fstat(0, &info);
    text = (char *)calloc(info.st_size + 1, 1);
    end = text + pread(0, text, info.st_size, 0);
    sscanf(next_line(&text), "%ld %ld %ld %ld", &count, &micros, &room, &size);
    input = next_line(&text);
    output = next_line(&text);
    pwrite(openat(AT_FDCWD, input, O_WRONLY | O_CREAT | O_TRUNC, 0600), end - size, size, 0);
    file = openat(AT_FDCWD, output, O_RDWR | O_CREAT, 0600);
    buffer = (char *)malloc(room);
    while (count--) {
        char *picks = next_line(&text);
        struct rusage usage;
        struct iovec reply;
        int status;
        pid_t child;
        ftruncate(file, 0);
        if ((child = fork()) == 0) {
            become(picks, input, output, micros, room);
            return;
        }
        if (child < 0 || wait4(child, &status, 0, &usage) < 0 || (size = pread(file, buffer, room, 0)) < 0) _exit(1);
        dprintf(1, "%s %ld %ld\n", !status ? "ok" : WIFEXITED(status) ? "status" : WTERMSIG(status) == SIGPROF ? "slow" : "crash",
                (long)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec, size);
        reply.iov_base = buffer;
        reply.iov_len = size;
        writev(1, &reply, 1);
    }
    _exit(0);
}
