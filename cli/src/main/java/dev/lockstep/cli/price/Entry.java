package dev.lockstep.cli.price;

import dev.lockstep.io.table.Column;
import dev.lockstep.io.table.Numbers;
import dev.lockstep.io.table.Row;
import dev.lockstep.io.table.TableReader;
import java.util.Map;
import java.util.Optional;

/** One option as the user wrote it. */
sealed interface Entry {
    Cell cell(Term term);

    /** The text in a column of the file, by its place. */
    String text(int index);

    /** How many of the file's columns the entry reaches over. */
    int size();

    /** A message that says where a term is written, and what is wrong with it. */
    String blame(Term term, String cause);

    /** A message that says where the entry is written, and what is wrong with it. */
    String blame(String cause);

    /** Why no cell can be trusted, if that is so. */
    Optional<String> fault();

    /** An option given by flags alone. */
    record Typed(Map<Term, String> flags) implements Entry {
        @Override
        public Cell cell(Term term) {
            return new Cell(term, flags.getOrDefault(term, ""), Numbers.standalone());
        }

        @Override
        public String text(int index) {
            return "";
        }

        @Override
        public int size() {
            return 0;
        }

        @Override
        public String blame(Term term, String cause) {
            return term.flag() + ": " + cause;
        }

        @Override
        public String blame(String cause) {
            return cause;
        }

        @Override
        public Optional<String> fault() {
            return Optional.empty();
        }
    }

    /** A row of a file, whose gaps the flags fill. */
    record Filed(TableReader table, Row row, Typed flags) implements Entry {
        @Override
        public Cell cell(Term term) {
            String own = own(term);
            return own.isEmpty() ? flags.cell(term) : new Cell(term, own, table.numbers());
        }

        /** The row's own text for a term. */
        String own(Term term) {
            return table.column(term.column()).map(Column::index).map(row::text).orElse("");
        }

        @Override
        public String text(int index) {
            return row.text(index);
        }

        @Override
        public int size() {
            return row.size();
        }

        @Override
        public String blame(Term term, String cause) {
            boolean flagged = own(term).isEmpty() && !flags.cell(term).isEmpty();
            boolean absent = !flagged && table.column(term.column()).isEmpty();
            return "line " + row.line() + ", column " + term.column()
                    + (flagged ? " (from " + term.flag() + ")" : "") + ": " + cause
                    + (absent ? "; add the column, or give " + term.flag() : "");
        }

        @Override
        public String blame(String cause) {
            return "line " + row.line() + ": " + cause;
        }

        @Override
        public Optional<String> fault() {
            return row.overflow().map(this::blame);
        }
    }
}
