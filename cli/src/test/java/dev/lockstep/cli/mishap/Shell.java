package dev.lockstep.cli.mishap;

import dev.lockstep.cli.Main;
import dev.lockstep.cli.console.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs commands in processes of their own, under a shell that can limit them and redirect their streams. */
record Shell(Path folder) {
    /**
     * Starts a line in which {@code $lockstep} is the tool, and {@code $each} runs each of its arguments as a command
     * line, with a stdout that nobody reads.
     */
    Process start(String line) throws IOException {
        var builder = new ProcessBuilder("sh", "-c", line).directory(folder.toFile());
        Path home = Path.of(System.getProperty("java.home"), "bin");
        String java = "java -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
                + " --add-exports=java.base/jdk.internal.module=ALL-UNNAMED ";
        builder.environment().put("PATH", home + ":" + System.getenv("PATH"));
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("lockstep", java + Main.class.getName());
        builder.environment().put("each", java + Each.class.getName());
        return builder.start();
    }

    List<String> files() throws IOException {
        try (var files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    /** Prints what each command said on stderr, and then its exit code. */
    static final class Each {
        private Each() {}

        public static void main(String[] lines) {
            var closed = new OutputStream() {
                @Override
                public void write(int value) throws IOException {
                    throw new IOException("Broken pipe");
                }
            };
            for (String line : lines) {
                var console = new Console(InputStream.nullInputStream(), closed, System.out, false);
                System.out.println("exit " + Main.run(console, line.split(" ", -1)));
            }
        }
    }
}
