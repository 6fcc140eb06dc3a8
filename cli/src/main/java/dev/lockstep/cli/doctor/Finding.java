package dev.lockstep.cli.doctor;

import dev.lockstep.cli.console.Json;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One line of the report: a subject, what was found, and a remedy if something is amiss. */
final class Finding {
    private static final String INDENT = " ".repeat(14);

    private final String subject;
    private final String detail;
    private final @Nullable String remedy;
    private final Json json;

    private Finding(String subject, String detail, @Nullable String remedy) {
        this.subject = subject;
        this.detail = detail;
        this.remedy = remedy;
        this.json = new Json().put("ok", remedy == null).put("detail", detail).put("remedy", remedy);
    }

    static Finding ok(String subject, String detail) {
        return new Finding(subject, detail, null);
    }

    static Finding amiss(String subject, String detail, String remedy) {
        return new Finding(subject, detail, remedy);
    }

    /** From a message of the form "what is wrong: what to do". */
    static Finding amiss(String subject, RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        int colon = message.lastIndexOf(": ");
        return colon < 0
                ? amiss(subject, message, "check that nvidia-smi works, and update the NVIDIA driver")
                : amiss(subject, message.substring(0, colon), message.substring(colon + 2));
    }

    /** Adds a fact for scripts, which the detail gives to people. */
    Finding with(String name, Object value) {
        json.put(name, value);
        return this;
    }

    boolean isOk() {
        return remedy == null;
    }

    String subject() {
        return subject;
    }

    Json json() {
        return json;
    }

    String text() {
        String line = String.format(
                Locale.ROOT,
                "%-3s %-9s %s",
                remedy == null ? "ok" : "no",
                subject,
                detail.replace("\n", "\n" + INDENT));
        return remedy == null ? line : line + "\n" + INDENT + "remedy: " + remedy;
    }
}
