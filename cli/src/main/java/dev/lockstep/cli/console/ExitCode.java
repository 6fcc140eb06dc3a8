package dev.lockstep.cli.console;

/** The exit codes that outside scripts rely on. */
public final class ExitCode {
    public static final int DONE = 0;
    public static final int BUG = 1;
    public static final int BAD_INPUT = 2;
    public static final int UNAVAILABLE = 3;
    public static final int DIFFERENCE = 4;
    public static final int INTERRUPTED = 130;

    private ExitCode() {}
}
