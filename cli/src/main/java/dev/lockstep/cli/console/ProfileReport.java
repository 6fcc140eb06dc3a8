package dev.lockstep.cli.console;

import dev.lockstep.runtime.Profile;

/** Prints what {@code --profile} measured. */
public final class ProfileReport {
    private ProfileReport() {}

    /** The seconds of each phase, to be put in a result's "profile" field. */
    public static Json json(Profile profile) {
        return Json.of(profile.seconds());
    }

    /** Prints a table of the phases on stderr. */
    public static void print(Profile profile, Console console) {
        console.printErr(profile.toString());
    }
}
