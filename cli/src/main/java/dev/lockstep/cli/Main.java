package dev.lockstep.cli;

import dev.lockstep.cli.completion.CompletionCommand;
import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Remedies;
import dev.lockstep.cli.options.CommandGroup;
import dev.lockstep.random.Distribution;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.VectorApi;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import picocli.CommandLine;

/** The entry point of the {@code lockstep} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        if (Boolean.getBoolean(VectorApi.TRAINING)) {
            Training.run();
        }
        runAsProcess(RootCommand.class, args);
    }

    /** Runs a command line on the process's streams, and ends the process with its exit code. */
    public static void runAsProcess(Class<? extends Root> root, String... args) {
        Locale.setDefault(Locale.ROOT);
        Console console = Console.ofProcess();
        int code = run(root, console, args);
        // A command that failed for lack of NVRTC has already named the remedy.
        if (code != ExitCode.UNAVAILABLE && Gpu.lackedCompiler()) {
            console.warn("the GPU needs a suitable NVRTC, the CUDA compiler: " + Remedies.asFlag(Remedy.INSTALL_NVRTC));
        }
        // System.exit searches every jar for a logger, which takes 20 ms with those of the viewer's server.
        if (code != ExitCode.DONE || !isLastThread()) {
            System.exit(code);
        }
    }

    /** Whether the JVM will end when this thread does. */
    private static boolean isLastThread() {
        return Thread.getAllStackTraces().keySet().stream()
                .allMatch(thread -> thread.isDaemon() || thread.equals(Thread.currentThread()));
    }

    /** Runs a command line and returns its exit code. Whatever goes wrong is reported on the console. */
    public static int run(Console console, String... args) {
        return run(RootCommand.class, console, args);
    }

    /** Like {@link #run(Console, String...)}, but with another top-level command. */
    public static int run(Class<?> root, Console console, String... args) {
        int code;
        try {
            code = execute(root, console, args);
        } catch (RuntimeException | Error e) {
            code = Failures.report(e, console, List.of(args).contains("--debug"));
        }
        return code == ExitCode.DONE && console.interruption().cancelled() ? ExitCode.INTERRUPTED : code;
    }

    private static int execute(Class<?> root, Console console, String[] args) {
        var help = new StringWriter();
        CommandLine parser = parser(root, console, args).setOut(new PrintWriter(help));
        int code = new CommandLine.RunLast().execute(parser.parseArgs(args));
        if (!help.getBuffer().isEmpty()) {
            console.println(help.toString().stripTrailing());
        }
        return code;
    }

    /** Returns a parser for these arguments or, if there are none, for any. */
    static CommandLine parser(Class<?> root, Console console, String... args) {
        var parser = new CommandLine(root, new CommandFactory(console));
        addSubcommands(parser, List.of(args));
        return parser.setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .registerConverter(Device.class, text -> convert(Device::parse, text))
                .registerConverter(Distribution.class, text -> convert(Distribution::of, text));
    }

    /** Gives a group the subcommand that the first argument names, or else all of them. */
    private static void addSubcommands(CommandLine parser, List<String> args) {
        if (!(parser.getCommand() instanceof CommandGroup group)) {
            return;
        }
        // The completion script describes the other commands, so it needs them all.
        List<Class<?>> named = group.subcommands().stream()
                .filter(command -> command != CompletionCommand.class
                        && args.indexOf(command.getAnnotation(CommandLine.Command.class)
                                        .name())
                                == 0)
                .toList();
        for (Class<?> command : named.isEmpty() ? group.subcommands() : named) {
            // Only this constructor runs a command's model transformer.
            var subcommand = new CommandLine(command, parser.getFactory());
            parser.addSubcommand(subcommand);
            addSubcommands(subcommand, named.isEmpty() ? List.of() : args.subList(1, args.size()));
        }
    }

    private static <T> T convert(Function<String, T> parser, String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
        }
    }

    /** Creates commands for picocli, and passes the console to each whose constructor takes one. */
    private record CommandFactory(Console console) implements CommandLine.IFactory {
        @Override
        public <K> K create(Class<K> type) throws Exception {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                if (Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {Console.class})) {
                    constructor.setAccessible(true);
                    return type.cast(constructor.newInstance(console));
                }
            }
            return CommandLine.defaultFactory().create(type);
        }
    }
}
