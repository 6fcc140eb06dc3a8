package dev.lockstep.cli.life;

import dev.lockstep.life.Pattern;
import dev.lockstep.life.Universe;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.host.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;

/** Saves a universe on its way, in the background. At most one snapshot is in memory at a time. */
final class Snapshots implements AutoCloseable {
    private final PatternOutput output;
    private final Profile profile;
    private CompletableFuture<?> saving = CompletableFuture.completedFuture(null);

    Snapshots(PatternOutput output, Profile profile) {
        this.output = output;
        this.profile = profile;
    }

    /** Starts to save. A file that would only be overwritten is not worth waiting for, and is skipped if need be. */
    void saveOnTheWay(Universe universe) {
        if (saving.isDone() || !output.overwrites()) {
            finish();
            saving = universe.snapshotAsync().thenAcceptAsync(this::write, Workers::inBackground);
        }
    }

    /** Closes the universe before writing, which may need the memory that a full engine holds. */
    void saveLast(Universe universe) {
        finish();
        Pattern last = universe.snapshot();
        universe.close();
        write(last);
    }

    private void write(Pattern pattern) {
        profile.run(Phase.WRITE, () -> {
            try {
                output.writeOrRescue(pattern);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Waits for the snapshot that is being saved, and throws, once, what saving it threw. */
    private void finish() {
        CompletableFuture<?> earlier = saving;
        saving = CompletableFuture.completedFuture(null);
        profile.run(Phase.WAITING, earlier::join);
    }

    @Override
    public void close() {
        finish();
    }
}
