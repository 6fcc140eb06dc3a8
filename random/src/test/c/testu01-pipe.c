/*
 * Runs one test of a TestU01 battery on words read from pipes, and prints a line for each statistic: its name, a tab,
 * and its p-value. scripts/battery builds and calls it. TestU01's licence keeps it out of Lockstep itself.
 *
 * Usage: testu01-pipe small|crush|big TEST all|lane|streams|reversed COMMAND...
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
#include <testu01/bbattery.h>
#include <testu01/swrite.h>
#include <testu01/unif01.h>
#include <unistd.h>

enum { MAX_PIPES = 16, MAX_TEST = 106, LANES = 32, BLOCK = 1 << 14, PIPE_BYTES = 1 << 20 };

static FILE *pipes[MAX_PIPES];
static int pipe_count, stride = 1, lane, reversed;
static uint32_t words[MAX_PIPES * BLOCK];
static size_t next, filled;

static void fail(const char *message) {
    fprintf(stderr, "testu01-pipe: %s\n", message);
    exit(2);
}

static uint32_t reverse(uint32_t word) {
    word = (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
    word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
    word = (word & 0x0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F);
    return __builtin_bswap32(word);
}

static void refill(void) {
    static uint32_t block[BLOCK];
    const size_t kept = BLOCK / stride;
    for (int source = 0; source < pipe_count; source++) {
        if (fread(block, sizeof block, 1, pipes[source]) != 1) fail("a command stopped writing");
        for (size_t i = 0; i < kept; i++) {
            const uint32_t word = block[i * stride + lane];
            words[i * pipe_count + source] = reversed ? reverse(word) : word;
        }
    }
    next = 0;
    filled = kept * pipe_count;
}

static unsigned next_word(void) {
    if (next == filled) refill();
    return words[next++];
}

int main(int count, char **arguments) {
    if (count < 5 || count > 4 + MAX_PIPES) fail("usage: testu01-pipe BATTERY TEST VIEW COMMAND...");
    const char *battery = arguments[1], *view = arguments[3];
    const int test = atoi(arguments[2]);
    if (test < 1 || test > MAX_TEST) fail("no such test");
    if (strcmp(view, "lane") == 0) {
        stride = LANES;
        lane = test % LANES;
    }
    reversed = strcmp(view, "reversed") == 0;
    for (; pipe_count < count - 4; pipe_count++) {
        if ((pipes[pipe_count] = popen(arguments[4 + pipe_count], "re")) == NULL) fail("cannot start a command");
        fcntl(fileno(pipes[pipe_count]), F_SETPIPE_SZ, PIPE_BYTES);
    }

    /* TestU01 prints its own report on stdout, so ours goes to a copy. */
    FILE *results = fdopen(dup(STDOUT_FILENO), "w");
    if (results == NULL || freopen("/dev/null", "w", stdout) == NULL) fail("cannot silence TestU01");
    swrite_Basic = FALSE;

    int repeats[MAX_TEST + 1] = {0};
    repeats[test] = 1;
    unif01_Gen *generator = unif01_CreateExternGenBits("pipe", next_word);
    if (strcmp(battery, "small") == 0) {
        bbattery_RepeatSmallCrush(generator, repeats);
    } else if (strcmp(battery, "crush") == 0) {
        bbattery_RepeatCrush(generator, repeats);
    } else if (strcmp(battery, "big") == 0) {
        bbattery_RepeatBigCrush(generator, repeats);
    } else {
        fail("no such battery");
    }
    if (bbattery_NTests < 1) fail("the test gave no statistic");
    for (int i = 0; i < bbattery_NTests; i++) {
        /* TestU01 marks a statistic that does not apply to the sample with -1. */
        if (bbattery_pVal[i] >= 0) fprintf(results, "%s\t%.12g\n", bbattery_TestNames[i], bbattery_pVal[i]);
    }
    return fclose(results) != 0;
}
