package dev.lockstep.viewer;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.ReadOptions;
import dev.lockstep.life.Rule;
import dev.lockstep.particles.Scene;
import dev.lockstep.viewer.life.KnownRules;
import dev.lockstep.viewer.life.LifeSession;
import dev.lockstep.viewer.life.PatternSource;
import dev.lockstep.viewer.life.SoupForm;
import dev.lockstep.viewer.particles.ParticleSession;
import dev.lockstep.viewer.playback.Playback;
import dev.lockstep.viewer.playback.Seeds;
import dev.lockstep.viewer.playback.Session;
import dev.lockstep.viewer.playback.SessionSource;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Opens soups, patterns and scenes as sessions. If a Life session is already playing, a new soup or pattern is loaded
 * into that session, so that opening it can be undone.
 */
final class SessionFactory implements SessionSource {
    private final ViewerResources resources;
    private final KnownRules rules;

    SessionFactory(ViewerResources resources) {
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
                new ParticleSession(opener, label, resources.forParticles(seed));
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
            case "pattern" -> place(playback, builtIn(command.text("name")), command);
            case "scene" -> {
                Scene scene = Scene.builtIn(command.text("name"));
                play(
                        playback,
                        command.has("count") ? scene.withCount(command.integer("count", 1, Integer.MAX_VALUE)) : scene,
                        command);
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
        String name = request.text("name");
        if (name.toLowerCase(Locale.ROOT).endsWith(".toml")) {
            Scene scene = Scene.read(upload, name);
            return playback -> play(playback, scene, request);
        }
        ReadOptions options = rules.options().withWarnings(warnings);
        byte[] file = upload.readAllBytes();
        if (PatternFiles.isBareRule(file, name)) {
            Rule rule = Rule.read(new ByteArrayInputStream(file), name, options);
            rules.add(rule);
            return playback -> switchRule(playback, rule);
        }
        boolean bareRle = PatternFiles.isBareRle(file);
        if (bareRle && !PatternFiles.hasRule(file)) {
            // As in Golly, bare RLE takes the rule that is playing. Only the playback thread knows that rule, so the
            // file is parsed there.
            return playback -> place(playback, parse(file, name, options.withRule(ruleOn(playback))), request);
        }
        Pattern pattern = parse(
                file,
                name,
                bareRle ? options.withRule(Rule.read(new ByteArrayInputStream(file), name, options)) : options);
        Rule own = pattern.rule().withGrid("");
        if (own.isPasted()) {
            rules.add(own);
        }
        return playback -> {
            place(playback, pattern, request);
            if (!own.equals(ruleOn(playback))) {
                warnings.accept(name + " is for the rule " + own + ", but was added under "
                        + (own.name().equals(ruleOn(playback).name())
                                ? "another rule of that name"
                                : ruleOn(playback)));
            }
            return playback;
        };
    }

    /** Gives the cells that are playing another rule. A scene makes way for an empty plane. */
    private Playback switchRule(Playback playback, Rule rule) {
        if (playback.session() instanceof LifeSession playing) {
            playing.changeRule(rule);
        } else {
            Pattern empty = parse(
                    "x = 0, y = 0\n!".getBytes(StandardCharsets.UTF_8),
                    rule.name(),
                    ReadOptions.DEFAULT.withRule(rule));
            playback.replace(life(PatternSource.of(empty, rule.name()), Engine.AUTO));
        }
        return playback;
    }

    private static Pattern parse(byte[] file, String name, ReadOptions options) {
        try {
            return Pattern.read(new ByteArrayInputStream(file), name, options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Rule ruleOn(Playback playback) {
        return playback.session() instanceof LifeSession playing
                ? playing.rule().withGrid("")
                : Rule.LIFE;
    }

    private Playback play(Playback playback, Scene scene, Message request) {
        playback.replace(create(new InitialContent.OfScene(scene, request.text("name"), Seeds.draw())));
        return playback;
    }

    /**
     * Adds a pattern around the request's cell if it names one, and otherwise opens the pattern in place of the current
     * one.
     */
    private Playback place(Playback playback, Pattern pattern, Message request) {
        PatternSource start = PatternSource.of(pattern, request.text("name"));
        if (!(playback.session() instanceof LifeSession playing)) {
            playback.replace(life(start, Engine.AUTO));
        } else if (request.has("x")) {
            playing.add(pattern, request.bigInteger("x"), request.bigInteger("y"));
            playback.pause();
        } else {
            playing.open(start);
        }
        return playback;
    }
}
