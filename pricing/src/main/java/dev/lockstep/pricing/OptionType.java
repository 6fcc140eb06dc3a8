package dev.lockstep.pricing;

import java.util.Locale;

/** Whether an option gains when the underlying rises, or when it falls. */
public enum OptionType {
    CALL,
    PUT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
