package dev.lockstep.life;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Options for reading a {@link Pattern}. They are immutable: each {@code with} method returns a changed copy. */
public final class ReadOptions {
    /** Uses the file's own rule, and ignores warnings. */
    public static final ReadOptions DEFAULT = new ReadOptions(Optional.empty(), _ -> {});

    private final Optional<Rule> rule;
    private final Consumer<String> warnings;

    private ReadOptions(Optional<Rule> rule, Consumer<String> warnings) {
        this.rule = rule;
        this.warnings = warnings;
    }

    /**
     * Reads as if the file named this rule. The file's own rule is then not parsed, so it may be an unsupported one.
     */
    public ReadOptions withRule(Rule rule) {
        return new ReadOptions(Optional.of(rule), warnings);
    }

    /** Passes on warnings about a file that is doubtful but readable, such as one with cells outside its grid. */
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
