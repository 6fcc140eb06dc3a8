package dev.lockstep.viewer.server;

import dev.lockstep.viewer.play.ErrorMessages;
import dev.lockstep.viewer.play.Export;
import dev.lockstep.viewer.play.PlaybackThread;
import dev.lockstep.viewer.play.SessionSource;
import dev.lockstep.viewer.wire.Message;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Objects;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** Uploads and downloads, which are too large for the socket. A failure is answered in plain text. */
final class Transfers {
    private static final int MAX_UPLOAD_BYTES = 64 << 20;
    private static final int MAX_WARNINGS = 5;

    private final PlaybackThread player;
    private final SessionSource repertoire;

    Transfers(PlaybackThread player, SessionSource repertoire) {
        this.player = player;
        this.repertoire = repertoire;
    }

    /** Takes one upload at a time, which bounds their memory. */
    synchronized void upload(Context context) throws IOException {
        boolean announcedTooLarge = context.req().getContentLengthLong() > MAX_UPLOAD_BYTES;
        byte[] body =
                announcedTooLarge ? new byte[0] : context.req().getInputStream().readNBytes(MAX_UPLOAD_BYTES + 1);
        if (announcedTooLarge || body.length > MAX_UPLOAD_BYTES) {
            context.status(HttpStatus.CONTENT_TOO_LARGE)
                    .result("an upload may have at most " + (MAX_UPLOAD_BYTES >> 20)
                            + " MiB: gzip the file, or name it on the command line");
            return;
        }
        var how = new Message()
                .put("name", Objects.requireNonNullElse(context.queryParam("name"), "upload"))
                .put("x", context.queryParam("x"))
                .put("y", context.queryParam("y"));
        var warnings = new ArrayList<String>();
        try {
            player.submit(repertoire.read(new ByteArrayInputStream(body), how, warnings::add))
                    .join();
            context.result(
                    String.join("\n", warnings.stream().limit(MAX_WARNINGS).toList()));
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            context.status(HttpStatus.UNPROCESSABLE_CONTENT).result(ErrorMessages.of(e));
        }
    }

    void download(Context context) {
        String format = Objects.requireNonNullElse(context.queryParam("format"), "rle");
        try {
            Export export = player.submit(deck -> deck.show().export(format)).join();
            context.header("Lockstep-Extension", export.extension()).header("Lockstep-Note", export.note());
            export.content().writeTo(context.outputStream());
            // The edits now count as saved, which the next status shows.
            var _ = player.submit(deck -> deck);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (context.res().isCommitted()) {
                // Half a file must not pass for a whole one.
                ServletContextRequest.getServletContextRequest(context.req())
                        .getServletChannel()
                        .abort(e);
                return;
            }
            context.res().resetBuffer();
            context.status(HttpStatus.UNPROCESSABLE_CONTENT).result(ErrorMessages.of(e));
        }
    }
}
