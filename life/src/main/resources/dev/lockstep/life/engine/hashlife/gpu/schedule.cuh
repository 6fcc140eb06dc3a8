// The order of the stages of a step. It is HashLife's recursion, applied to whole lists of subproblems of one level.
//
// A list is solved in chunks. A chunk takes three stages, each of which is parallel:
//
//   SPLIT    finds the nine overlapping squares of each node, and lists those whose results are unknown;
//   REGROUP  joins the nine results into four squares, and again lists the unknown ones;
//   JOIN     joins the four results, and stores that as the node's result.
//
// After each of the first two, the new list is solved one level lower. At the bottom a single stage steps the cells.
//
// The work area is a stack of words. Each level in progress has its list there, followed by nine and then four words for
// each subproblem of its current chunk. Every word in use is a node or a memo, so the garbage collector can take them all
// as roots, and the step can go on after a collection.
//
// One thread of each block keeps its own copy of the schedule. The copies stay equal, as they get the same inputs.
// Java defines MAX_LEVEL.
#pragma once
#include "store.cuh"

// The same as in StepPlan.java, which explains how a step of any length is divided among the levels.
enum Extent : unsigned char { FULL, PARTIAL, ZERO };

enum StageKind : unsigned char { START, SPLIT, REGROUP, JOIN, WINDOWS, WHOLE_NODES, DONE };

// A chunk needs this many words for each subproblem: 13 for its squares, and up to 9 in the list below.
constexpr unsigned SQUARES = 13, WORDS_PER_SUBPROBLEM = SQUARES + 9;

constexpr int FULL_WINDOW_DISTANCE = LEAF_SIDE / 2;

struct Plan {
    // For each level, twice the id of its PARTIAL memos, plus 1 if its first half is a FULL step.
    const unsigned* levels;
    unsigned fullMemo, zeroMemo;
    int partialWindowDistance;

    DEVICE Extent firstHalf(Extent extent, int level) const { return extent == FULL || (levels[level] & 1) ? FULL : ZERO; }

    DEVICE Extent secondHalf(Extent extent, int level) const {
        return extent == PARTIAL && levels[level - 1] >> 1 == 0 ? ZERO : extent;
    }

    // Returns 0 if results of this kind are kept in the nodes' own records.
    DEVICE unsigned memo(Extent extent, int level) const {
        return extent == FULL ? fullMemo : extent == ZERO ? zeroMemo : levels[level] >> 1;
    }

    DEVICE int windowDistance(Extent extent) const {
        return extent == FULL ? FULL_WINDOW_DISTANCE : extent == ZERO ? 0 : partialWindowDistance;
    }
};

// The sizes that bound a stage's time and the number of nodes that it adds.
struct Limits {
    unsigned workWords, maxChunk, maxWindows;

    // A list just above the windows that is no longer than this is solved in one stage, WHOLE_NODES.
    unsigned maxWholeNodes;
};

// Where the recursion stands at one level. Positions are in the work area.
struct Frame {
    unsigned chunk, size, listEnd;
    StageKind stage;
    Extent extent;
};

// All that a thread needs to know of the current stage.
struct Stage {
    StageKind kind;

    // Whether the chunk's subproblems are memos, and not the nodes themselves.
    bool hasMemos;

    // A half of no generations needs no recursion: a square's result is its middle. These say whether the words that this
    // stage reads, and those that it writes, are such middles in place of subproblems.
    bool readsMiddles, writesMiddles;

    // The extent and the memo id of the subproblems that this stage lists.
    Extent listedExtent;
    unsigned listedMemo;

    unsigned chunk, size, nines, fours, list;

    // How far WINDOWS steps, or how far the two halves of WHOLE_NODES do.
    int distance, secondDistance;
};

struct Schedule {
    int level;

    // The frame above the root's level holds the START stage, whose single square is the root.
    Frame frames[MAX_LEVEL + 2];

    DEVICE void start(int rootLevel) {
        level = rootLevel + 1;
        frames[level] = {0, 0, 1, START, PARTIAL};
    }

    DEVICE Stage stage(const Plan& plan) const {
        const Frame frame = frames[level];
        Stage next = {frame.stage};
        next.chunk = frame.chunk;
        next.size = frame.size;
        next.nines = frame.listEnd;
        next.fours = frame.listEnd + 9 * frame.size;
        next.list = frame.listEnd + SQUARES * frame.size;
        if (frame.stage == START || frame.stage == DONE) {
            next.listedExtent = PARTIAL;
            next.listedMemo = plan.memo(PARTIAL, level - 1);
            return next;
        }
        next.hasMemos = frame.extent != FULL || plan.fullMemo != 0;
        if (frame.stage == WINDOWS) {
            next.distance = plan.windowDistance(frame.extent);
            return next;
        }
        const Extent first = plan.firstHalf(frame.extent, level), second = plan.secondHalf(frame.extent, level);
        const bool squaresHaveMiddles = level - 1 > WINDOW_LEVEL;
        next.distance = plan.windowDistance(first);
        next.secondDistance = plan.windowDistance(second);
        next.listedExtent = frame.stage == SPLIT ? first : second;
        next.listedMemo = plan.memo(next.listedExtent, level - 1);
        next.readsMiddles = squaresHaveMiddles && (frame.stage == REGROUP ? first : second) == ZERO;
        next.writesMiddles = squaresHaveMiddles && next.listedExtent == ZERO;
        return next;
    }

    // Moves on from a stage that has listed some subproblems. Returns how many subproblems that stage solved.
    DEVICE unsigned finish(const Stage& done, unsigned listed, const Limits& limits) {
        Frame& frame = frames[level];
        if (done.kind > REGROUP) {
            frame.chunk += frame.size;
            if (frame.chunk < frame.listEnd) {
                beginChunk(limits);
            } else {
                level++;
                beginNextStage();
            }
            return done.size;
        }
        if (listed == 0) {
            beginNextStage();
        } else {
            frames[--level] = {done.list, 0, done.list + listed, SPLIT, done.listedExtent};
            beginChunk(limits);
        }
        return 0;
    }

    DEVICE void beginNextStage() {
        StageKind& kind = frames[level].stage;
        kind = kind == SPLIT ? REGROUP : kind == REGROUP ? JOIN : DONE;
    }

    // A chunk takes no more than its level's equal share of the free words, so every level below finds room too.
    DEVICE void beginChunk(const Limits& limits) {
        Frame& frame = frames[level];
        const unsigned left = frame.listEnd - frame.chunk;
        if (level == WINDOW_LEVEL) {
            frame.stage = WINDOWS;
            frame.size = min(left, limits.maxWindows);
        } else if (level == WINDOW_LEVEL + 1 && left <= limits.maxWholeNodes) {
            frame.stage = WHOLE_NODES;
            frame.size = left;
        } else {
            const unsigned free = limits.workWords - frame.listEnd, each = WORDS_PER_SUBPROBLEM * (level - WINDOW_LEVEL);
            frame.stage = SPLIT;
            frame.size = min(left, limits.maxChunk);
            if (u64(frame.size) * each > free) frame.size = free / each;
        }
    }

    // How many words of the work area are in use before the current stage runs.
    DEVICE unsigned wordsInUse() const {
        const Frame frame = frames[level];
        return frame.listEnd + (frame.stage == REGROUP || frame.stage == JOIN ? SQUARES * frame.size : 0);
    }
};
