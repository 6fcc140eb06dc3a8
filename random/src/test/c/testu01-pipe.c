/*
 * Runs one test of a TestU01 battery on words read from pipes, and prints a line for each statistic: its name, a tab,
 * and its p-value. scripts/battery builds and calls it. TestU01's licence keeps it out of Lockstep itself.
 *
 * Usage: testu01-pipe small|crush|big TEST all|lane|streams|reversed COMMAND...
 */
#include "views.h"

#include <testu01/bbattery.h>
#include <testu01/swrite.h>
#include <testu01/unif01.h>
#include <unistd.h>

enum { MAX_TEST = 106 };

static unsigned next_word(void) {
    static size_t next, filled;
    if (next == filled) {
        filled = read_view();
        next = 0;
    }
    return words[next++];
}

int main(int count, char **arguments) {
    if (count < 5) fail("usage: testu01-pipe BATTERY TEST VIEW COMMAND...");
    const char *battery = arguments[1];
    const int test = atoi(arguments[2]);
    if (test < 1 || test > MAX_TEST) fail("no such test");
    open_view(arguments[3], test, count - 4, arguments + 4);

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
