package dev.lockstep.life;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** How to read a {@link Pattern}. Options never change: each {@code with} method returns new ones. */
public final class ReadOptions {
    /** The file's own rule, and no warnings. */
    public static final ReadOptions DEFAULT = new ReadOptions(Optional.empty(), _ -> {});

    private final Optional<Rule> rule;
    private final Consumer<String> warnings;

    private ReadOptions(Optional<Rule> rule, Consumer<String> warnings) {
        this.rule = rule;
        this.warnings = warnings;
    }

    /** Reads as if this rule stood in the file, whose own rule is then not even looked at. */
    public ReadOptions withRule(Rule rule) {
        return new ReadOptions(Optional.of(rule), warnings);
    }

    /** Reports what is doubtful in a file that can still be read, such as cells that lie outside its grid. */
    public ReadOptions withWarnings(Consumer<String> warnings) {
        return new ReadOptions(rule, Objects.requireNonNull(warnings));
    }

    Optional<Rule> rule() {
        return rule;
    }

    Consumer<String> warnings() {
        return warnings;
    }
}
