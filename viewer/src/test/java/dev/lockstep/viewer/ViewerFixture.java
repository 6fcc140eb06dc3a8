package dev.lockstep.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.runtime.Device;
import dev.lockstep.viewer.client.ViewerClient;
import dev.lockstep.viewer.protocol.FrameMessage;
import dev.lockstep.viewer.protocol.Message;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A test fixture: a paused viewer on loopback, with one client connected. */
final class ViewerFixture implements AutoCloseable {
    final Viewer viewer;
    final ViewerClient client;
    final BlockingQueue<FrameMessage> frames = new LinkedBlockingQueue<>();
    private final HttpClient http =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private int looks;
    private int strokes;

    ViewerFixture(InitialContent content) throws IOException {
        this(content, null);
    }

    ViewerFixture(InitialContent content, Path library) throws IOException {
        var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        viewer = new Viewer(content, ViewerResources.of(Device.CPU, 2).withLibrary(library), loopback, false);
        client = new ViewerClient(viewer.url(), (_, frame) -> {
            int[] palette = IntStream.range(0, 256).map(frame::colour).toArray();
            frames.add(new FrameMessage(frame.header(), palette, frame.pixels().clone()));
        });
    }

    static ViewerFixture of(String builtIn) throws IOException {
        return new ViewerFixture(new InitialContent.OfPattern(Pattern.builtIn(builtIn), builtIn, Engine.AUTO));
    }

    static ViewerFixture ofText(String pattern, Engine engine) throws IOException {
        return new ViewerFixture(new InitialContent.OfPattern(Pattern.parse(pattern), "test", engine));
    }

    static Message cells(long x, long y, int width, int height) {
        return Message.of("view")
                .put("kind", "life")
                .put("x", BigInteger.valueOf(x))
                .put("y", BigInteger.valueOf(y))
                .put("level", 0)
                .put("width", width)
                .put("height", height);
    }

    /** Sets one cell, as a stroke of its own. */
    Message draw(long x, long y) {
        return client.command(Message.of("edit")
                .put("x", BigInteger.valueOf(x))
                .put("y", BigInteger.valueOf(y))
                .put("cells", new int[] {0, 0})
                .put("state", 1)
                .put("stroke", "stroke " + ++strokes));
    }

    /** Sends a command whose fields are given as names and values in turn. Numbers are sent as coordinates are. */
    Message send(String type, Object... fields) {
        return client.command(message(type, fields));
    }

    private static Message message(String type, Object... fields) {
        Message message = Message.of(type);
        for (int i = 0; i < fields.length; i += 2) {
            Object value = fields[i + 1];
            message.put(
                    (String) fields[i], value instanceof Integer || value instanceof Long ? value.toString() : value);
        }
        return message;
    }

    Message select(long x, long y, long width, long height) {
        return send("select", "x", x, "y", y, "width", width, "height", height);
    }

    Message put(long x, long y, String mode) {
        return send("put", "x", x, "y", y, "mode", mode);
    }

    /** Goes to a generation or step, and waits until it is there. */
    Message goTo(Object time) {
        send("goto", "time", time);
        return client.await(status -> !status.has("target"));
    }

    HttpResponse<String> query(String type, Object... fields) throws IOException, InterruptedException {
        return get(
                route("query?request=" + URLEncoder.encode(message(type, fields).toString(), UTF_8)));
    }

    HttpResponse<String> openFromLibrary(String name, String flags) throws IOException, InterruptedException {
        URI address = route("library?name=" + URLEncoder.encode(name, UTF_8) + flags);
        return http.send(
                HttpRequest.newBuilder(address).POST(BodyPublishers.noBody()).build(), BodyHandlers.ofString());
    }

    /** Waits for the next frame, and does not acknowledge it. */
    FrameMessage nextFrame() throws InterruptedException {
        FrameMessage frame = frames.poll(60, TimeUnit.SECONDS);
        assertThat(frame).as("a frame").isNotNull();
        return frame;
    }

    /** Requests a view, and waits for the first frame that is drawn for that request. */
    FrameMessage look(Message view) throws InterruptedException {
        client.send(view.put("look", ++looks));
        while (true) {
            FrameMessage frame = nextFrame();
            client.acknowledge(0);
            if (frame.header().object("view").number("look") == looks) {
                return frame;
            }
        }
    }

    URI route(String name) {
        return ViewerClient.route(viewer.url(), "http", name);
    }

    HttpResponse<String> get(URI address) throws IOException, InterruptedException {
        return http.send(HttpRequest.newBuilder(address).build(), BodyHandlers.ofString());
    }

    String download(String format) throws IOException, InterruptedException {
        HttpResponse<String> response = get(route("state?format=" + format));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    /** Downloads a file, and tells the viewer that it has arrived. */
    String save(String format) throws IOException, InterruptedException {
        HttpResponse<String> response = get(route("state?format=" + format));
        send(
                "saved",
                "receipt",
                response.headers().firstValue("Lockstep-Receipt").orElseThrow());
        return response.body();
    }

    Pattern pattern() throws IOException, InterruptedException {
        return Pattern.parse(download("rle"));
    }

    HttpResponse<String> upload(String query, String text) throws IOException, InterruptedException {
        return upload(query, BodyPublishers.ofString(text));
    }

    HttpResponse<String> upload(String query, BodyPublisher body) throws IOException, InterruptedException {
        return http.send(
                HttpRequest.newBuilder(route("state?" + query)).POST(body).build(), BodyHandlers.ofString());
    }

    @Override
    public void close() {
        client.close();
        http.shutdownNow();
        viewer.close();
    }
}
