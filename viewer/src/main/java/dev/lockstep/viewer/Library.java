package dev.lockstep.viewer;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.ReadOptions;
import dev.lockstep.life.Rule;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.view.Streams;
import dev.lockstep.viewer.life.LifeShow;
import dev.lockstep.viewer.life.Setup;
import dev.lockstep.viewer.life.Start;
import dev.lockstep.viewer.particles.ParticleShow;
import dev.lockstep.viewer.play.Deck;
import dev.lockstep.viewer.play.Repertoire;
import dev.lockstep.viewer.play.Seeds;
import dev.lockstep.viewer.play.Show;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.Refusal;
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
final class Library implements Repertoire {
    private final Hardware hardware;

    Library(Hardware hardware) {
        this.hardware = hardware;
    }

    Show show(Subject subject) {
        return switch (subject) {
            case Subject.OfPattern(var pattern, var label, var engine) -> life(Start.of(pattern, label), engine);
            case Subject.OfSoup(var soup, var rule, var engine) -> life(Start.of(soup, rule), engine);
            case Subject.OfScene(var opener, var label, long seed) ->
                new ParticleShow(opener, label, hardware.forParticles(seed));
        };
    }

    private Show life(Start start, Engine engine) {
        return new LifeShow(start, engine, hardware.forLife());
    }

    @Override
    public Message describe() {
        var patterns = new Message();
        Pattern.builtInNames().forEach(name -> patterns.put(name, rows(builtIn(name))));
        return new Message()
                .put("patterns", patterns)
                .put("scenes", Scene.builtInNames())
                .put("engines", Message.spellings(Engine.class))
                .put("setup", Setup.DEFAULT.describeUnseeded());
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
            throw new Refusal("there is no built-in pattern of that name");
        }
        return Pattern.builtIn(name);
    }

    @Override
    public boolean open(Deck deck, Message command) {
        switch (command.type()) {
            case "soup" -> {
                Setup form = Setup.read(command);
                if (deck.show() instanceof LifeShow playing) {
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
    public UnaryOperator<Deck> read(InputStream upload, Message how, Consumer<String> warnings) throws IOException {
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

    private static Rule ruleOn(Deck deck) {
        return deck.show() instanceof LifeShow playing ? PatternFiles.withoutGrid(playing.rule()) : Rule.LIFE;
    }

    private Deck play(Deck deck, Scene scene, Message how) {
        deck.replace(show(new Subject.OfScene(scene, how.text("name"), Seeds.draw())));
        return deck;
    }

    private Deck place(Deck deck, Pattern pattern, Message how) {
        Start start = Start.of(pattern, how.text("name"));
        if (!(deck.show() instanceof LifeShow playing)) {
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
