/*
 * Writes a view's words to stdout until the reader closes the pipe. scripts/practrand builds and calls it.
 *
 * Usage: view-pipe all|lane|streams|reversed COMMAND...
 */
#include "views.h"

int main(int count, char **arguments) {
    if (count < 3) fail("usage: view-pipe VIEW COMMAND...");
    open_view(arguments[1], 0, count - 2, arguments + 2);
    fcntl(fileno(stdout), F_SETPIPE_SZ, PIPE_BYTES);
    for (;;) {
        const size_t filled = read_view();
        if (fwrite(words, sizeof *words, filled, stdout) != filled) return 0;
    }
}
