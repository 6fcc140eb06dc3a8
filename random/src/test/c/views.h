/*
 * Reads random words from the pipes of several commands, in the order that a view asks for.
 *
 * Each command writes raw words, and they are read in turn, a word from each. The view "lane" keeps one word in 32,
 * and "reversed" turns each word's bits around.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PIPES = 16, LANES = 32, BLOCK = 1 << 14, PIPE_BYTES = 1 << 20 };

static FILE *pipes[MAX_PIPES];
static int pipe_count, stride = 1, lane, reversed;
static uint32_t words[MAX_PIPES * BLOCK];

static void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(2);
}

static uint32_t reverse(uint32_t word) {
    word = (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
    word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
    word = (word & 0x0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F);
    return __builtin_bswap32(word);
}

/* Starts the commands. The view "lane" reads the lane `chosen_lane`. */
static void open_view(const char *view, int chosen_lane, int count, char **commands) {
    if (count < 1 || count > MAX_PIPES) fail("a view reads 1 to 16 commands");
    if (strcmp(view, "lane") == 0) {
        stride = LANES;
        lane = chosen_lane % LANES;
    }
    reversed = strcmp(view, "reversed") == 0;
    for (; pipe_count < count; pipe_count++) {
        if ((pipes[pipe_count] = popen(commands[pipe_count], "re")) == NULL) fail("cannot start a command");
        fcntl(fileno(pipes[pipe_count]), F_SETPIPE_SZ, PIPE_BYTES);
    }
}

/* Puts the view's next words into `words`, and returns their number. */
static size_t read_view(void) {
    static uint32_t block[BLOCK];
    const size_t kept = BLOCK / stride;
    for (int source = 0; source < pipe_count; source++) {
        if (fread(block, sizeof block, 1, pipes[source]) != 1) fail("a command stopped writing");
        for (size_t i = 0; i < kept; i++) {
            const uint32_t word = block[i * stride + lane];
            words[i * pipe_count + source] = reversed ? reverse(word) : word;
        }
    }
    return kept * pipe_count;
}
