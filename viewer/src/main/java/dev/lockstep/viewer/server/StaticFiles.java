package dev.lockstep.viewer.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page's static files. They come from one folder of the jar, and no name can lead out of that folder. */
final class StaticFiles {
    private static final String FOLDER = "/dev/lockstep/viewer/page/";
    private static final Pattern NAME = Pattern.compile("[a-z]+(?:[/-][a-z]+){0,3}\\.(js|css|svg)");
    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    private StaticFiles() {}

    /** Serves the page itself. It links to its files by paths that contain the token, so no cookie is needed. */
    static void index(Context context, String token) throws IOException {
        send(context, "text/html", read("index.html").replace("{token}", token));
    }

    static void file(Context context) throws IOException {
        String name = context.pathParam("file");
        Matcher form = NAME.matcher(name);
        if (!form.matches()) {
            throw new NotFoundResponse();
        }
        send(context, TYPES.getOrDefault(form.group(1), "text/plain"), read(name));
    }

    private static void send(Context context, String type, String text) {
        context.contentType(type + "; charset=utf-8").result(text.getBytes(UTF_8));
    }

    private static String read(String name) throws IOException {
        try (InputStream in = StaticFiles.class.getResourceAsStream(FOLDER + name)) {
            if (in == null) {
                throw new NotFoundResponse();
            }
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
