package dev.lockstep.pricing;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Says how a {@code Portfolio} is read. Options are immutable: each {@code with} method returns new ones. */
public final class PortfolioOptions {
    /** UTF-8, no default values, and no receiver of diagnostics. */
    public static final PortfolioOptions DEFAULT = new PortfolioOptions(
            StandardCharsets.UTF_8, new EnumMap<>(PortfolioColumn.class), PortfolioOptions::plainName, _ -> {});

    private final Charset encoding;
    private final Map<PortfolioColumn, String> defaults;
    private final UnaryOperator<String> settingNames;
    private final Consumer<String> diagnostics;

    private PortfolioOptions(
            Charset encoding,
            Map<PortfolioColumn, String> defaults,
            UnaryOperator<String> settingNames,
            Consumer<String> diagnostics) {
        this.encoding = Objects.requireNonNull(encoding);
        this.defaults = defaults;
        this.settingNames = Objects.requireNonNull(settingNames);
        this.diagnostics = Objects.requireNonNull(diagnostics);
    }

    private static String plainName(String setting) {
        return PortfolioColumn.named(setting).isPresent() ? "the default " + setting : setting;
    }

    /** Sets the encoding of a file that has no byte-order mark. */
    public PortfolioOptions withEncoding(Charset encoding) {
        return new PortfolioOptions(encoding, defaults, settingNames, diagnostics);
    }

    /**
     * Sets a column's default value. It fills the empty or absent cells of the rows whose product and model use the
     * column, and it overrides no cell.
     *
     * @param text the value as it would be written in a cell, such as {@code 5%}; blank text removes the default
     */
    public PortfolioOptions withDefault(PortfolioColumn column, String text) {
        var changed = new EnumMap<PortfolioColumn, String>(defaults);
        if (text.isBlank()) {
            changed.remove(column);
        } else {
            changed.put(column, text.strip());
        }
        return new PortfolioOptions(encoding, changed, settingNames, diagnostics);
    }

    /**
     * Sets what messages call a value that did not come from the file, so that an application can name its own control.
     * The function receives the title of a column, for that column's default value, or the name of a pricer's setting:
     * {@code tolerance} or {@code steps_per_year}. Without it, messages say "the default strike" and "tolerance".
     */
    public PortfolioOptions withSettingNames(UnaryOperator<String> names) {
        return new PortfolioOptions(encoding, defaults, names, diagnostics);
    }

    /**
     * Sets a receiver for messages about problems as soon as they are found, so that nobody has to wait for a long run
     * to learn of a bad row. It receives the warnings about the file as a whole, and the first ten errors or warnings
     * about rows, on the thread that reads or prices the portfolio.
     */
    public PortfolioOptions withDiagnostics(Consumer<String> receiver) {
        return new PortfolioOptions(encoding, defaults, settingNames, receiver);
    }

    public Charset encoding() {
        return encoding;
    }

    /** Returns the default values, in the order in which the columns are declared. */
    public Map<PortfolioColumn, String> defaults() {
        return Collections.unmodifiableMap(defaults);
    }

    public UnaryOperator<String> settingNames() {
        return settingNames;
    }

    public Consumer<String> diagnostics() {
        return diagnostics;
    }
}
