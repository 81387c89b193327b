/* The least that any judge must do: floor PROGRAM FOLDER COUNT runs PROGRAM on each input. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int sink = open("/dev/null", O_WRONLY);
    char *arguments[] = {argv[1], NULL}, *environment[] = {NULL};
    for (int i = 0; i < atoi(argv[3]); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%d.in", argv[2], i);
        int input = open(path, O_RDONLY), status;
        if (vfork() == 0) {
            dup2(input, 0);
            dup2(sink, 1);
            execve(argv[1], arguments, environment);
            _exit(127);
        }
        if (wait(&status) < 0 || status != 0) return 1;
        close(input);
    }
    return 0;
}
