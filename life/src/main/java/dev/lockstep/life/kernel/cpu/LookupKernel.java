package dev.lockstep.life.kernel.cpu;

/** The kernel of a decision diagram that is too large for a circuit. It is one word wide, and steps a {@link ByteColumn}. */
record LookupKernel(CellLookup lookup, int planes, ColumnKernel.WordLayout layout) implements ColumnKernel {
    private static final ThreadLocal<ByteColumn> COLUMN = ThreadLocal.withInitial(ByteColumn::new);

    @Override
    public void step(long[] words, int from, int rows) {
        if (layout == WordLayout.WINDOWS) {
            stepWindow(words, from, rows + 2, 1);
            return;
        }
        // A part overwrites only rows above those that the next part reads.
        int maxRows = ByteColumn.MAX_ROWS - 2;
        for (int done = 0; done < rows; done += maxRows) {
            stepBoard(words, from + done * layout.rowPitch(planes), Math.min(maxRows, rows - done));
        }
    }

    private void stepBoard(long[] words, int from, int rows) {
        int rowPitch = layout.rowPitch(planes);
        int planePitch = layout.planePitch(planes);
        ByteColumn column = COLUMN.get();
        for (int row = 0; row < rows + 2; row++) {
            column.unpack(row, words, from + row * rowPitch, planes, planePitch);
            column.unpackSides(row, words, from + row * rowPitch, planes, planePitch);
        }
        long changedRows = column.step(lookup, 1, rows + 1, -1);
        for (int row = 1; row <= rows; row++) {
            int to = from + (row - 1) * rowPitch - 1;
            if ((changedRows >>> row & 1) != 0) {
                column.pack(row, words, to, planes, planePitch);
            } else {
                for (int plane = 0; plane < planes; plane++) {
                    words[to + plane * planePitch] = words[from + row * rowPitch + plane * planePitch];
                }
            }
        }
    }

    /**
     * Steps one of the {@link Windows} by several generations, which costs far less than stepping it by each in turn.
     *
     * @param from the index of the first word in the top row that is valid
     * @param height how many rows are valid
     */
    void stepWindow(long[] words, int from, int height, int generations) {
        int planePitch = layout.planePitch(planes);
        ByteColumn column = COLUMN.get();
        for (int row = 0; row < height; row++) {
            column.unpack(row, words, from + row * Windows.PITCH, planes, planePitch);
        }
        long changedRows = 0;
        for (int done = 1; done <= generations; done++) {
            long rows = column.step(lookup, done, height - done, -1L << done & -1L >>> done);
            if (rows == 0) {
                break;
            }
            changedRows |= rows;
        }
        for (; changedRows != 0; changedRows &= changedRows - 1) {
            int row = Long.numberOfTrailingZeros(changedRows);
            column.pack(row, words, from + row * Windows.PITCH, planes, planePitch);
        }
    }
}
