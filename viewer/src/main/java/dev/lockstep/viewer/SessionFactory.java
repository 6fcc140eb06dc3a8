package dev.lockstep.viewer;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.SimulationSource;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.viewer.life.KnownRules;
import dev.lockstep.viewer.life.LifeSession;
import dev.lockstep.viewer.life.SoupForm;
import dev.lockstep.viewer.life.history.PatternSource;
import dev.lockstep.viewer.particles.ParticleSession;
import dev.lockstep.viewer.playback.Playback;
import dev.lockstep.viewer.playback.Seeds;
import dev.lockstep.viewer.playback.Session;
import dev.lockstep.viewer.playback.SessionSource;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Opens soups, patterns and scenes as sessions. If a Life session is already playing, a new soup or pattern is loaded
 * into that session, so that opening it can be undone.
 */
final class SessionFactory implements SessionSource {
    private final ViewerResources resources;
    private final KnownRules rules;
    private final @Nullable PatternFolder folder;

    SessionFactory(ViewerResources resources) throws IOException {
        Path library = resources.library();
        folder = library == null ? null : new PatternFolder(library);
        this.resources = resources;
        rules = new KnownRules(resources.reading());
    }

    Session create(InitialContent content) {
        return switch (content) {
            case InitialContent.OfPattern(var pattern, var label, var engine) -> {
                rules.add(pattern.rule());
                yield life(PatternSource.of(pattern, label), engine);
            }
            case InitialContent.OfSoup(var soup, var rule, var engine) -> life(PatternSource.of(soup, rule), engine);
            case InitialContent.OfScene(var opener, var label, long seed) ->
                new ParticleSession(opener, () -> {}, label, resources.forParticles(seed));
        };
    }

    private Session life(PatternSource start, Engine engine) {
        return new LifeSession(start, engine, resources.forLife(), rules);
    }

    @Override
    public Message describe() {
        var patterns = new Message();
        Pattern.builtInNames().forEach(name -> patterns.put(name, rows(builtIn(name))));
        return new Message()
                .put("patterns", patterns)
                .put("folder", folder == null ? null : folder.name())
                .put("scenes", Scene.builtInNames())
                .put("engines", Message.enumNames(Engine.class))
                .put("soupForm", SoupForm.DEFAULT.describeUnseeded());
    }

    /** Draws a small pattern as rows of dots and Os, for its thumbnail on the page. */
    private static List<String> rows(Pattern small) {
        Box box = small.box().orElseThrow();
        long left = box.x().longValue();
        long top = box.y().longValue();
        return LongStream.range(top, top + box.height().longValue())
                .mapToObj(y -> LongStream.range(left, left + box.width().longValue())
                        .mapToObj(x -> small.state(x, y) == 0 ? "." : "O")
                        .collect(Collectors.joining()))
                .toList();
    }

    private static Pattern builtIn(String name) {
        if (!Pattern.builtInNames().contains(name)) {
            throw new RequestException("there is no built-in pattern of that name");
        }
        return Pattern.builtIn(name);
    }

    @Override
    public boolean open(Playback playback, Message command) {
        switch (command.type()) {
            case "soup" -> {
                SoupForm form = SoupForm.read(command, rules, ruleOn(playback));
                if (playback.session() instanceof LifeSession playing) {
                    playing.open(form.start(), form.engine());
                } else {
                    playback.replace(life(form.start(), form.engine()));
                }
            }
            case "empty" -> {
                Rule rule =
                        command.has("rule") ? rules.parse(command.text("rule"), ruleOn(playback)) : ruleOn(playback);
                place(playback, Pattern.empty(rule), command.put("name", InitialContent.UNTITLED), false);
                playback.pause();
            }
            case "pattern" -> place(playback, builtIn(command.text("name")), command, true);
            case "scene" -> {
                Scene scene = Scene.builtIn(command.text("name"));
                Scene scaled =
                        command.has("count") ? scene.withCount(command.integer("count", 1, Integer.MAX_VALUE)) : scene;
                play(playback, SimulationSource.of(scaled), command);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    public UnaryOperator<Playback> read(InputStream upload, Message request, Consumer<String> warnings)
            throws IOException {
        return switch (Upload.read(upload.readAllBytes(), request.text("name"), rules.options(), warnings)) {
            case Upload.OfRule(Rule rule) -> {
                rules.add(rule);
                yield playback -> switchRule(playback, rule);
            }
            case Upload.OfPattern(var underRule) ->
                playback -> place(playback, underRule.apply(ruleOn(playback)), request, false);
            case Upload.OfScene(Scene scene) -> playback -> play(playback, SimulationSource.of(scene), request);
            case Upload.OfParticles(Snapshot particles) ->
                playback -> {
                    Scene scene =
                            playback.session() instanceof ParticleSession playing ? playing.scene() : Scene.freeFall();
                    return play(playback, SimulationSource.of(scene, particles), request);
                };
        };
    }

    @Override
    public Message listLibrary() throws IOException {
        return folder().list();
    }

    @Override
    public UnaryOperator<Playback> readFromLibrary(Message request, Consumer<String> warnings) throws IOException {
        Path file = folder().find(request.text("name"));
        Pattern pattern = Pattern.read(file, rules.options().withWarnings(warnings));
        return playback -> place(playback, pattern, request.put("name", String.valueOf(file.getFileName())), true);
    }

    private PatternFolder folder() {
        if (folder == null) {
            throw new RequestException("the viewer was started without a folder of patterns");
        }
        return folder;
    }

    /** Gives the cells that are playing another rule. A scene makes way for an empty plane. */
    private Playback switchRule(Playback playback, Rule rule) {
        if (playback.session() instanceof LifeSession playing) {
            playing.changeRule(rule);
        } else {
            playback.replace(life(PatternSource.of(Pattern.empty(rule), rule.name()), Engine.AUTO));
        }
        return playback;
    }

    private static Rule ruleOn(Playback playback) {
        return playback.session() instanceof LifeSession playing
                ? playing.rule().withGrid("")
                : Rule.LIFE;
    }

    /** Plays a scene. The source is closed with its session, or at once if the scene is refused. */
    private Playback play(Playback playback, SimulationSource source, Message request) {
        try {
            playback.requireSaved(request);
            playback.replace(new ParticleSession(
                    source.asFunction(), source::close, request.text("name"), resources.forParticles(Seeds.draw())));
            return playback;
        } catch (RuntimeException | Error e) {
            source.close();
            throw e;
        }
    }

    /** Begins to paste a pattern if the request says so, and otherwise opens it in place of the current one. */
    private Playback place(Playback playback, Pattern pattern, Message request, boolean isStamp) {
        if (pattern.rule().isPasted()) {
            rules.add(pattern.rule().withGrid(""));
        }
        PatternSource start = PatternSource.of(pattern, request.text("name"));
        if (!(playback.session() instanceof LifeSession playing)) {
            playback.replace(life(start, Engine.AUTO));
        } else if (request.isSet("paste")) {
            playing.paste(pattern, request.text("name"), isStamp);
        } else {
            playing.open(start);
        }
        return playback;
    }
}
