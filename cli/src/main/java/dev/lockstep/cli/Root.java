package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.cli.options.Backends;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The base of a top-level command. Every subcommand inherits its {@code --help} and {@code --debug}. */
@Command(versionProvider = Root.Version.class)
public abstract class Root implements Backends {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    /** {@link Main} looks for it in the arguments, so that it also works when parsing fails. */
    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show the stack trace of an error.")
    boolean debug;

    protected Root() {}

    protected final boolean debug() {
        return debug;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (InputStream text = Objects.requireNonNull(Root.class.getResourceAsStream("version.txt"))) {
                return new String[] {"lockstep " + new String(text.readAllBytes(), UTF_8).strip()};
            }
        }
    }
}
