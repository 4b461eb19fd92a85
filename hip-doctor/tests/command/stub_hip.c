// A HIP 5.7 with two gfx1031s. The variable STUB says how it misbehaves.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int is(const char *behaviour) { return !strcmp(getenv("STUB"), behaviour); }
static int current;

__attribute__((constructor)) static void loaded(void) {
    if (is("leave a mark")) close(creat("mark", 0600));
    if (is("abort on loading")) {
        fputs("LLVM ERROR: \033[2Jinconsistent options\n", stderr);
        abort();
    }
}

int hipInit(unsigned flags) {
    if (is("segfault")) *(volatile int *)8 = 0;
    if (is("exit")) exit(0);
    while (is("hang")) pause();
    while (is("chatter")) fputs("waiting", stderr);
    printf("text without an end of line");
    fflush(stdout);
    return 0;
}

int hipRuntimeGetVersion(int *version) { return *version = 50731921, 0; }
int hipGetDeviceCount(int *count) { return *count = 2, 0; }
int hipGetDevice(int *device) { return *device = current, 0; }
int hipSetDevice(int device) { return current = device, 0; }
const char *hipGetErrorName(int status) { return "hipErrorOutOfMemory"; }
const char *hipGetErrorString(int status) { return "out of memory"; }

int hipGetDeviceProperties(char *properties, int device) {
    strcpy(properties, "Stub");
    strcpy(properties + 396, "gfx1031");
    return 0;
}

int hipStreamCreateWithFlags(void **stream, unsigned flags) {
    if (current == 1 && is("crash on the second GPU")) abort();
    return *stream = &current, is("no stream") ? 2 : 0;
}
