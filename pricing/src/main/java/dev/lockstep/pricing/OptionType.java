package dev.lockstep.pricing;

import java.util.Locale;

/** Says whether an option gains when the underlying rises (a call) or when it falls (a put). */
public enum OptionType {
    CALL,
    PUT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
