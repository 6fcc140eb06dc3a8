package dev.lockstep.pricing.program;

/** A mutable number on a path. It carries a value from one iteration of a loop to the next, and out of the loop. */
public final class Variable {
    private final Real storage;

    Variable(Real storage) {
        this.storage = storage;
    }

    public Real get() {
        return storage.recorder.add(Op.READ, storage);
    }

    public void set(Real value) {
        storage.recorder.add(Op.WRITE, storage, value);
    }

    public void add(Real term) {
        set(get().plus(term));
    }
}
