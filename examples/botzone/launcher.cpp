// Submit this as the bot's C++ source, and upload the static Linux build as data/yukmok.
// An uploaded file may not be executable, so a copy in memory is started in its place.
#include <cstdio>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <unistd.h>

int main() {
    // Settings go here, such as "--keep-running" or "--margin=200".
    const char *arguments[] = {"yukmok", "--protocol=botzone", nullptr};
    int upload = open("data/yukmok", O_RDONLY | O_CLOEXEC);
    if (upload >= 0) {
        const int close_on_exec = 1;  // The site's headers are too old to name MFD_CLOEXEC.
        int copy = syscall(SYS_memfd_create, "yukmok", close_on_exec);
        while (sendfile(copy, upload, nullptr, 1 << 30) > 0) {}
        fexecve(copy, const_cast<char **>(arguments), environ);
    }
    perror("cannot start data/yukmok");
    return 1;
}
