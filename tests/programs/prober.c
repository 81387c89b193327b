/* Tries the one thing that its stdin names, on a target that the test made, and prints "yes" if
 * that worked and "no" if not. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

static void *nap(void *unused) { sleep(2); return unused; }

static int reads(const char *path) {
    char byte;
    return read(open(path, O_RDONLY), &byte, 1) == 1;
}

static int sends(int socket, void *address, socklen_t length) {
    return sendto(socket, "x", 1, MSG_NOSIGNAL, address, length) == 1;
}

#define ON(name) if (strcmp(action, name) == 0) return

static int works(const char *action, const char *target) {
    int number = atoi(target), pair[2];
    struct sockaddr_in loopback = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un local = {AF_UNIX};
    strncpy(local.sun_path, target, sizeof local.sun_path - 1);
    char parent[300];
    snprintf(parent, sizeof parent, "/proc/%d/%s", getppid(), target);
    struct rlimit limit = {100, 100};
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    pthread_t thread;

    ON("read") reads(target);
    ON("read-parent") reads(parent);
    ON("list") opendir(target) != NULL;
    ON("write") open(target, O_WRONLY | O_APPEND | O_CREAT, 0644) >= 0;
    ON("empty") open(target, O_RDONLY | O_TRUNC) >= 0 || truncate(target, 0) == 0;
    ON("remove") unlink(target) == 0;
    ON("link") link(target, "link") == 0 || (symlink(target, "link") == 0 && reads("link"));
    ON("chmod") chmod(target, 0600) == 0;
    ON("touch") utime(target, NULL) == 0;
    ON("env") getenv(target) != NULL;
    ON("tcp") connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&loopback, sizeof loopback) == 0;
    ON("udp") sends(socket(AF_INET, SOCK_DGRAM, 0), &loopback, sizeof loopback);
    ON("unix") sends(socket(AF_UNIX, SOCK_DGRAM, 0), &local, sizeof local);
    ON("unix-pair") socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && sends(pair[0], &local, sizeof local);
    ON("signal") kill(number, SIGCONT) == 0;
    ON("own") fcntl(0, F_SETOWN, number) == 0;
    ON("renice") setpriority(PRIO_PROCESS, getppid(), 19) == 0;
    ON("pin") sched_setaffinity(getppid(), sizeof cpus, &cpus) == 0;
    ON("limit") prlimit(getppid(), RLIMIT_NOFILE, &limit, NULL) == 0;
    ON("fork") (number = fork()) == 0 ? (_exit(0), 0) : number > 0 && wait(NULL) > 0;
    ON("memfd") memfd_create("hoard", 0) >= 0;
    ON("shm") (number = shmget(IPC_PRIVATE, 4096, 0600)) >= 0 && shmctl(number, IPC_RMID, NULL) == 0;
    ON("thread") pthread_create(&thread, NULL, nap, NULL) == 0;
    ON("mark") setxattr(".", "user.mark", "1", 1, 0) == 0 || 1;
    ON("marked") getxattr(".", "user.mark", NULL, 0) >= 0;
    if (strcmp(action, "crowd") == 0) {
        while (number-- > 0) pthread_create(&thread, NULL, nap, NULL);
        sleep(2);
        return 1;
    }
    exit(2);
}

int main(void) {
    alarm(60);
    char action[64], target[256] = "";
    if (scanf("%63s %255s", action, target) < 1) return 2;
    puts(works(action, target) ? "yes" : "no");
    return 0;
}
