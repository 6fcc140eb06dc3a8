package dev.lockstep.life.engine.hashlife.gpu;

import dev.lockstep.life.cells.Leaf;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.ArrayList;
import java.util.List;

/**
 * Marks the nodes that can be reached from a root, with the kernels of {@code collect.cu}. That serves garbage collection,
 * and also lists a tree's distinct nodes for whatever visits each once. A trace is valid until the next one.
 */
final class TreeTrace {
    /** A run of the store's queue. */
    record Span(int first, int count) {}

    /**
     * The distinct branches of a tree in the store's queue, from the root down to the windows. Each branch's record has its
     * place in the queue.
     */
    record Levels(int rootLevel, List<Span> spans) {
        Span at(int level) {
            return spans.get(rootLevel - level);
        }

        /** How many branches the tree has. */
        int count() {
            return at(Leaf.LEVEL).first() + at(Leaf.LEVEL).count();
        }
    }

    /** The outcome of a trace for garbage collection. */
    record Marked(int mark, int branches, int leaves) {
        /** The share of the fuller table that is marked. */
        double occupancy(StoreSizes sizes) {
            return Math.max((double) branches / sizes.branches(), (double) leaves / sizes.leaves());
        }
    }

    private final GpuNodeStore store;
    private final Kernel markRoot;
    private final Kernel markSubproblems;
    private final Kernel trace;

    TreeTrace(GpuNodeStore store) {
        this.store = store;
        KernelSource source = GpuNodeStore.collectSource(store.sizes().planes());
        markRoot = store.gpu().kernel(source, "mark_root");
        markSubproblems = store.gpu().kernel(source, "mark_subproblems");
        trace = store.gpu().kernel(source, "trace");
    }

    /** Lists the branches of a tree that is not empty. */
    Levels levels(GpuRoot root) {
        int mark = store.newMark();
        store.launchOneWarp(markRoot, mark, root.node());
        return new Levels(root.level(), visitQueue(mark, false));
    }

    /**
     * Marks a root, and the subproblems in the first words of the work area with the results that they have.
     *
     * @param withResults whether the results of all the marked nodes are marked too
     */
    Marked mark(int root, int workWords, boolean withResults) {
        int mark = store.newMark();
        store.launchOneWarp(markRoot, mark, root);
        store.launch(markSubproblems, workWords, mark, store.work().address(), workWords);
        visitQueue(mark, withResults);
        return new Marked(mark, store.status().markedBranches(), store.status().markedLeaves());
    }

    private List<Span> visitQueue(int mark, boolean withResults) {
        var spans = new ArrayList<Span>();
        int visited = 0;
        while (visited < store.readStatus().markedBranches()) {
            var span = new Span(visited, store.status().markedBranches() - visited);
            store.launch(trace, span.count(), mark, span.first(), span.count(), withResults ? 1 : 0);
            spans.add(span);
            visited += span.count();
        }
        return spans;
    }
}
