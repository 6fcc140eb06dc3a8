package dev.lockstep.viewer;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.ReadOptions;
import dev.lockstep.life.Rule;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.view.Streams;
import dev.lockstep.viewer.life.LifeSession;
import dev.lockstep.viewer.life.PatternSource;
import dev.lockstep.viewer.life.SoupForm;
import dev.lockstep.viewer.particles.ParticleSession;
import dev.lockstep.viewer.play.Playback;
import dev.lockstep.viewer.play.Seeds;
import dev.lockstep.viewer.play.Session;
import dev.lockstep.viewer.play.SessionSource;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.RequestException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Opens soups, patterns and scenes. Life goes into the Life show that is playing, if there is one, so it can be undone. */
final class SessionFactory implements SessionSource {
    private final ViewerResources hardware;

    SessionFactory(ViewerResources hardware) {
        this.hardware = hardware;
    }

    Session show(InitialContent subject) {
        return switch (subject) {
            case InitialContent.OfPattern(var pattern, var label, var engine) ->
                life(PatternSource.of(pattern, label), engine);
            case InitialContent.OfSoup(var soup, var rule, var engine) -> life(PatternSource.of(soup, rule), engine);
            case InitialContent.OfScene(var opener, var label, long seed) ->
                new ParticleSession(opener, label, hardware.forParticles(seed));
        };
    }

    private Session life(PatternSource start, Engine engine) {
        return new LifeSession(start, engine, hardware.forLife());
    }

    @Override
    public Message describe() {
        var patterns = new Message();
        Pattern.builtInNames().forEach(name -> patterns.put(name, rows(builtIn(name))));
        return new Message()
                .put("patterns", patterns)
                .put("scenes", Scene.builtInNames())
                .put("engines", Message.spellings(Engine.class))
                .put("setup", SoupForm.DEFAULT.describeUnseeded());
    }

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
    public boolean open(Playback deck, Message command) {
        switch (command.type()) {
            case "soup" -> {
                SoupForm form = SoupForm.read(command);
                if (deck.show() instanceof LifeSession playing) {
                    playing.open(form.start(), form.engine());
                } else {
                    deck.replace(life(form.start(), form.engine()));
                }
            }
            case "pattern" -> place(deck, builtIn(command.text("name")), command);
            case "scene" -> {
                Scene scene = Scene.builtIn(command.text("name"));
                play(
                        deck,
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
    public UnaryOperator<Playback> read(InputStream upload, Message how, Consumer<String> warnings) throws IOException {
        String name = how.text("name");
        if (name.toLowerCase(Locale.ROOT).endsWith(".toml")) {
            Scene scene = Streams.readScene(upload, name);
            return deck -> play(deck, scene, how);
        }
        ReadOptions options = ReadOptions.DEFAULT.withWarnings(warnings);
        byte[] file = upload.readAllBytes();
        if (PatternFiles.isBareRle(file)) {
            // It takes the rule that is playing, as in Golly, so it can be read only once that is known.
            return deck -> place(deck, parse(file, name, options.withRule(ruleOn(deck))), how);
        }
        Pattern pattern = parse(file, name, options);
        Rule own = PatternFiles.withoutGrid(pattern.rule());
        return deck -> {
            place(deck, pattern, how);
            if (!own.equals(ruleOn(deck))) {
                warnings.accept(name + " is for the rule " + own + ", but was added under " + ruleOn(deck));
            }
            return deck;
        };
    }

    private static Pattern parse(byte[] file, String name, ReadOptions options) {
        try {
            return Pattern.read(new ByteArrayInputStream(file), name, options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Rule ruleOn(Playback deck) {
        return deck.show() instanceof LifeSession playing ? PatternFiles.withoutGrid(playing.rule()) : Rule.LIFE;
    }

    private Playback play(Playback deck, Scene scene, Message how) {
        deck.replace(show(new InitialContent.OfScene(scene, how.text("name"), Seeds.draw())));
        return deck;
    }

    private Playback place(Playback deck, Pattern pattern, Message how) {
        PatternSource start = PatternSource.of(pattern, how.text("name"));
        if (!(deck.show() instanceof LifeSession playing)) {
            deck.replace(life(start, Engine.AUTO));
        } else if (how.has("x")) {
            playing.add(pattern, how.big("x"), how.big("y"));
            deck.pause();
        } else {
            playing.open(start);
        }
        return deck;
    }
}
