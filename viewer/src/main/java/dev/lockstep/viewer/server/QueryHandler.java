package dev.lockstep.viewer.server;

import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.playback.Cancellation;
import dev.lockstep.viewer.playback.ErrorMessages;
import dev.lockstep.viewer.playback.PlaybackThread;
import dev.lockstep.viewer.playback.Query;
import dev.lockstep.viewer.playback.SessionSource;
import dev.lockstep.viewer.protocol.Message;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CancellationException;

/** Answers a page's questions over HTTP. A slow query cancels the one before it. A failure is answered in plain text. */
final class QueryHandler {
    private final PlaybackThread playbackThread;
    private final SessionSource sessions;
    private final Cancellation slowQueries = new Cancellation();
    private final Object oneAtATime = new Object();

    QueryHandler(PlaybackThread playbackThread, SessionSource sessions) {
        this.playbackThread = playbackThread;
        this.sessions = sessions;
    }

    void answer(Context context) {
        try {
            Message request = Message.parse(Objects.requireNonNullElse(context.queryParam("request"), ""));
            byte[] answer =
                    request.type().equals("library") ? sessions.listLibrary().toBytes() : answer(request);
            context.contentType("application/octet-stream").result(answer);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            context.status(HttpStatus.UNPROCESSABLE_CONTENT).result(ErrorMessages.of(e));
        }
    }

    private byte[] answer(Message request) {
        Monitor abandoned = slowQueries.begin();
        Query query = playbackThread
                .submit(playback -> playback.session().query(request))
                .join();
        if (!query.isSlow()) {
            return query.answer().apply(Monitor.NONE);
        }
        if (abandoned.cancelled()) {
            throw new CancellationException();
        }
        slowQueries.cancel();
        Monitor monitor = slowQueries.begin();
        synchronized (oneAtATime) {
            return query.answer().apply(monitor);
        }
    }

    void cancel() {
        slowQueries.cancel();
    }
}
