package dev.lockstep.cli.options;

import java.util.List;

/**
 * A command that lists its subcommands here, and not in its annotation. Picocli takes longer to model them all than a small job
 * takes, so a command line gets only the one that it names.
 */
public interface CommandGroup {
    List<Class<?>> subcommands();
}
