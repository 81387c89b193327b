/* Does what the words on its stdin say, so that one binary can play every kind of submission.
 * Nothing that it starts lives longer than a minute. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static char word[4096];

static const char *next(void) { return scanf("%4095s", word) == 1 ? word : ""; }
static long number(void) { return atol(next()); }

static void *burn(void *ms) {
    struct timespec now;
    do {
        for (volatile int i = 0; i < 20000; i++) {}
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    } while (now.tv_sec * 1000 + now.tv_nsec / 1000000 < (long)ms);
    return NULL;
}

static void *touch(void *mib) {
    volatile char *block = malloc((size_t)mib << 20);
    for (size_t i = 0; i < (size_t)mib << 20; i += 4096) block[i] = 1;
    return NULL;
}

static long recurse(long depth) {
    volatile char frame[48] = {1};
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

static int child(void) {
    fflush(stdout);
    pid_t pid = fork();
    if (pid == 0) alarm(60);
    return pid == 0;
}

static void fill(int fd, long kib) {
    char block[1024];
    memset(block, 'z', sizeof block);
    while (kib-- > 0 && write(fd, block, sizeof block) > 0) {}
}

#define ON(name) if (strcmp(command, name) == 0)

int main(void) {
    alarm(60);
    char command[64];
    while (scanf("%63s", command) == 1) {
        ON("say") puts(next());
        ON("warn") fprintf(stderr, "%s\n", next());
        ON("exit") return (int)number();
        ON("abort") { fflush(stdout); abort(); }
        ON("raise") raise((int)number());
        ON("burn") burn((void *)number());
        ON("spin") burn((void *)60000L);
        ON("sleep") usleep(number() * 1000);
        ON("touch") touch((void *)number());
        ON("reserve") mmap(NULL, number() << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        ON("recurse") printf("%ld\n", recurse(number()));
        ON("out") fill(1, number());
        ON("err") fill(2, number());
        ON("close") { fflush(stdout); close(1); close(2); }
        ON("threads") {
            pthread_t a, b;
            void *ms = (void *)number();
            pthread_create(&a, NULL, burn, ms);
            pthread_create(&b, NULL, burn, ms);
            pthread_join(a, NULL);
            pthread_join(b, NULL);
        }
        ON("child-burn") { long ms = number(); if (child()) { burn((void *)ms); _exit(0); } }
        ON("child-touch") { long mib = number(); if (child()) { touch((void *)mib); sleep(1); _exit(0); } }
        ON("child-idle") if (child()) { usleep(200000); _exit(0); }
        ON("ignore-children") signal(SIGCHLD, SIG_IGN);
        ON("wait") while (wait(NULL) > 0) {}
        ON("daemon") if (child()) { setsid(); if (child()) sleep(60); _exit(0); }
        ON("kill-parent") kill(getppid(), SIGKILL);
        ON("stop-parent") kill(getppid(), SIGSTOP);
        ON("create") close(open(next(), O_CREAT | O_WRONLY, 0644));
        ON("exists") puts(access(next(), F_OK) == 0 ? "yes" : "no");
        ON("nest") for (long n = number(); n > 0; n--) { mkdir("d", 0700); if (chdir("d") == 0) chmod("..", 0); }
        ON("reopen") { FILE *file = fopen(next(), "w"); if (file) { fputs("reopened\n", file); fclose(file); } }
        ON("flush") fflush(stdout);
        ON("stdin-size") { struct stat data; fstat(0, &data); printf("%ld\n", (long)data.st_size); return 0; }
        ON("env") { const char *value = getenv(next()); puts(value ? value : "unset"); }
        /* Slow on the first run only, which it knows by a marker file. */
        ON("burn-once") { long ms = number(); if (open(next(), O_CREAT | O_EXCL, 0644) >= 0) burn((void *)ms); }
    }
    return 0;
}
