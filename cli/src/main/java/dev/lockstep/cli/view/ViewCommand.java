package dev.lockstep.cli.view;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.life.UniverseArguments;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.cli.particles.SceneArguments;
import dev.lockstep.particles.SceneException;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.host.Environment;
import dev.lockstep.viewer.BrowserLauncher;
import dev.lockstep.viewer.InitialContent;
import dev.lockstep.viewer.Viewer;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code view}: serves the live viewer until the user quits on its page, or a signal stops it. */
@Command(
        name = "view",
        description = "Watch and edit Life, or watch particles, live in a browser.",
        customSynopsis = "lockstep view [PATTERN|SCENE|DIR] [--random WxH] [--port N] [--no-open] [OPTION...]",
        sortOptions = false,
        footer = {
            "",
            "With no arguments it plays a soup of 1920x1080. On the page, ? lists the keys.",
            "",
            "Examples:",
            "  lockstep view",
            "  lockstep view gosper-gun",
            "  lockstep view --random 60000x60000 --no-open",
            "  lockstep view fountain --count 1e6"
        })
public final class ViewCommand implements Callable<Integer> {
    private static final long POLL_MILLIS = 50;
    private static final int MAX_PORT = 65_535;

    private final Console console;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(
            names = "--port",
            paramLabel = "N",
            description =
                    "The port, or 0 for any that is free. The default is " + Viewer.DEFAULT_PORT + " if that is free.")
    private @Nullable Integer port;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Where to listen. The default, 127.0.0.1, keeps other machines out.")
    private String host = "127.0.0.1";

    @Option(names = "--no-open", description = "Only print the URL, and start no browser.")
    private boolean noOpen;

    @Option(names = "--paused", description = "Start paused.")
    private boolean paused;

    @Option(names = "--empty", description = "Start from an empty plane.")
    private boolean empty;

    @Option(names = "--library", paramLabel = "DIR", description = "A folder of patterns for the page's library.")
    private @Nullable Path library;

    // Both mixins receive the one positional argument. Its value decides which of them is used.
    @Mixin(name = "life")
    private UniverseArguments life = new UniverseArguments();

    @Mixin(name = "particles")
    private SceneArguments particles = new SceneArguments();

    @Option(names = "--device", paramLabel = "DEVICE", description = "auto (the default), cpu, gpu or gpu:N.")
    private Device device = Device.AUTO;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = RunOptions.Threads.class,
            description = "CPU threads. The default is one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--seed",
            paramLabel = "N",
            converter = RunOptions.Seed.class,
            description = "The seed of the soup or the scene. If none is given, one is drawn and shown on the page.")
    private BigInteger seed = BigInteger.valueOf(ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));

    @Option(names = "--json", description = "Print the URL in a JSON object.")
    private boolean json;

    ViewCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        InetAddress address = address();
        try (var viewer = start(address);
                var browser = new BrowserLauncher();
                var progress = console.progress("viewing")) {
            String url = viewer.url().toString();
            console.printResult(json ? new Json().put("url", url).toString() : url, true);
            if (!address.isLoopbackAddress()) {
                console.warn(
                        "warning: other machines can reach this port, and nothing is encrypted; an SSH tunnel is safer");
            }
            if (!noOpen) {
                browser.open(viewer.url(), Environment.variables()).ifPresent(console::warn);
            }
            while (!progress.cancelled() && !viewer.ended().isDone()) {
                TimeUnit.MILLISECONDS.sleep(POLL_MILLIS);
            }
            if (!viewer.ended().isDone()) {
                viewer.backUpDrawings(file -> console.warn("an unsaved drawing was written to " + file));
            }
            // This throws if the playback thread has failed.
            viewer.ended().getNow(null);
        } catch (SceneException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
        return ExitCode.DONE;
    }

    private Viewer start(InetAddress address) throws IOException {
        InitialContent content = content();
        var resources =
                life.viewerResources(device, threads, console).withLibrary(library == null ? life.folder() : library);
        return port == null
                ? new Viewer(content, resources, address, !paused)
                : new Viewer(content, resources, new InetSocketAddress(address, port), !paused);
    }

    private InetAddress address() {
        if (port != null && (port < 0 || port > MAX_PORT)) {
            throw new UsageException("--port must be from 0 to " + MAX_PORT + ", not " + port);
        }
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new UsageException("--bind takes an address or a name of this machine, not '" + host + "'");
        }
    }

    private InitialContent content() throws IOException {
        if (!empty && life.folder() == null && particles.describesScene()) {
            refuseOptionsOf("life", "Life, and not with particles");
            return new InitialContent.OfScene(particles.opener(console), particles.label(), seed.longValue());
        }
        refuseOptionsOf("particles", "a scene, and not with Life");
        return life.initialContent(seed.longValue(), empty || life.folder() != null, console);
    }

    private void refuseOptionsOf(String mixin, String goesWith) {
        CommandSpec command = Objects.requireNonNull(spec);
        for (OptionSpec option :
                Objects.requireNonNull(command.mixins().get(mixin)).options()) {
            if (command.commandLine().getParseResult().hasMatchedOption(option.longestName())) {
                throw new UsageException(option.longestName() + " goes with " + goesWith);
            }
        }
    }
}
