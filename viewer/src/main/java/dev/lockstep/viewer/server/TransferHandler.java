package dev.lockstep.viewer.server;

import dev.lockstep.viewer.playback.ErrorMessages;
import dev.lockstep.viewer.playback.Export;
import dev.lockstep.viewer.playback.Playback;
import dev.lockstep.viewer.playback.PlaybackThread;
import dev.lockstep.viewer.playback.SessionSource;
import dev.lockstep.viewer.protocol.Message;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/**
 * Handles uploads and downloads over HTTP, since files are too large for the WebSocket. A failure is answered in plain
 * text.
 */
final class TransferHandler {
    private static final int MAX_UPLOAD_BYTES = 64 << 20;
    private static final int MAX_WARNINGS = 5;

    private final PlaybackThread playbackThread;
    private final SessionSource sessions;

    TransferHandler(PlaybackThread playbackThread, SessionSource sessions) {
        this.playbackThread = playbackThread;
        this.sessions = sessions;
    }

    /** Receives a file and opens it. Uploads are handled one at a time, which bounds their memory. */
    synchronized void upload(Context context) throws IOException {
        boolean announcedTooLarge = context.req().getContentLengthLong() > MAX_UPLOAD_BYTES;
        byte[] body =
                announcedTooLarge ? new byte[0] : context.req().getInputStream().readNBytes(MAX_UPLOAD_BYTES + 1);
        if (announcedTooLarge || body.length > MAX_UPLOAD_BYTES) {
            context.status(HttpStatus.CONTENT_TOO_LARGE)
                    .result("an upload may have at most " + (MAX_UPLOAD_BYTES >> 20)
                            + " MiB: gzip the file, or start the viewer with it");
            return;
        }
        open(context, (request, warnings) -> sessions.read(new ByteArrayInputStream(body), request, warnings));
    }

    /** Opens a file of the library. */
    synchronized void openFromLibrary(Context context) {
        open(context, sessions::readFromLibrary);
    }

    private interface Reader {
        UnaryOperator<Playback> read(Message request, Consumer<String> warnings) throws IOException;
    }

    private void open(Context context, Reader reader) {
        var request = new Message()
                .put("name", Objects.requireNonNullElse(context.queryParam("name"), "upload"))
                .put("paste", context.queryParam("paste") != null)
                .put("discard", context.queryParam("discard") != null);
        var warnings = new ArrayList<String>();
        try {
            playbackThread.submit(reader.read(request, warnings::add)).join();
            context.result(
                    String.join("\n", warnings.stream().limit(MAX_WARNINGS).toList()));
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            context.status(ErrorMessages.isAboutUnsavedWork(e) ? HttpStatus.CONFLICT : HttpStatus.UNPROCESSABLE_CONTENT)
                    .result(ErrorMessages.of(e));
        }
    }

    void download(Context context) {
        String format = Objects.requireNonNullElse(context.queryParam("format"), "rle");
        try {
            Export.Part part = new Message()
                    .put("part", Objects.requireNonNullElse(context.queryParam("part"), "all"))
                    .choice("part", Export.Part.class);
            Export export = playbackThread
                    .submit(playback -> playback.session().export(part, format, playback.monitor()))
                    .join();
            context.header("Lockstep-Extension", export.extension())
                    .header("Lockstep-Note", export.note())
                    .header("Lockstep-Receipt", export.receipt());
            export.content().writeTo(context.outputStream());
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (context.res().isCommitted()) {
                // The connection is aborted, so that the browser does not take a partial file for a whole one.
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
