package dev.lockstep.cli.console;

import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import java.util.Arrays;
import java.util.Locale;

/** Prints what {@code --profile} measured. */
public final class ProfileReport {
    private ProfileReport() {}

    /** The seconds of each phase, to be put in a result's "profile" field. */
    public static Json json(Profile profile) {
        var phases = new Json();
        for (Phase phase : Phase.values()) {
            phases.put(name(phase), seconds(profile, phase));
        }
        return phases;
    }

    /** Prints a table of the phases on stderr. */
    public static void print(Profile profile, Console console) {
        double total = Arrays.stream(Phase.values())
                .mapToDouble(phase -> seconds(profile, phase))
                .sum();
        console.printErr("phase       seconds   share");
        for (Phase phase : Phase.values()) {
            double seconds = seconds(profile, phase);
            double percent = total == 0 ? 0 : 100 * seconds / total;
            console.printErr(String.format(Locale.ROOT, "%-9s %9.3f %6.1f%%", name(phase), seconds, percent));
        }
    }

    private static String name(Phase phase) {
        return phase.name().toLowerCase(Locale.ROOT);
    }

    private static double seconds(Profile profile, Phase phase) {
        return profile.time(phase).toNanos() / 1e9;
    }
}
