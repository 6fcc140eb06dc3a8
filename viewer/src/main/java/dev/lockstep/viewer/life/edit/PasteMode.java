package dev.lockstep.viewer.life.edit;

/** How pasted cells are combined with those under them. */
enum PasteMode {
    /** The pasted cells are added. */
    OR,
    /** A place where both have a cell becomes empty. */
    XOR,
    /** The pasted box replaces what is under it, with its empty cells too. */
    COPY
}
