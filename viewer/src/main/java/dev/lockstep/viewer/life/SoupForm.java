package dev.lockstep.viewer.life;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.viewer.life.history.PatternSource;
import dev.lockstep.viewer.playback.Seeds;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values in the page's soup form. */
public record SoupForm(Rule rule, Soup soup, Engine engine) {
    /** What the form shows before any soup has been run. */
    public static final SoupForm DEFAULT =
            new SoupForm(Rule.parse("B3/S23:T1920,1080"), new Soup(1920, 1080, Soup.DEFAULT_DENSITY, 1), Engine.AUTO);

    public static SoupForm read(Message form, KnownRules rules, Rule playing) {
        int width = form.integer("width", 1, Integer.MAX_VALUE);
        int height = form.integer("height", 1, Integer.MAX_VALUE);
        String text = form.text("rule");
        Rule rule = rules.parse(text, playing);
        if (!text.contains(":")) {
            GridOption edges = form.choice("edges", GridOption.class);
            if (edges == GridOption.SPHERE && width != height) {
                throw new RequestException("a sphere's width and height must be equal");
            }
            rule = rule.withGrid(edges.suffix(width, height));
        }
        long seed = form.has("seed") ? Seeds.read(form) : Seeds.draw();
        return new SoupForm(
                rule, new Soup(width, height, form.number("density"), seed), form.choice("engine", Engine.class));
    }

    /**
     * Fills in the form for the universe that is playing. The soup takes the size of the grid, if there is a bounded
     * one.
     */
    static SoupForm of(Rule rule, @Nullable Soup soup, Engine engine) {
        Soup last = soup == null ? DEFAULT.soup : soup;
        Optional<Box> grid = rule.grid();
        int width = grid.map(box -> box.width().intValueExact()).orElse(last.width());
        int height = grid.map(box -> box.height().intValueExact()).orElse(last.height());
        // The unbounded plane must be spelled out, because a soup turns a rule that names no grid into a torus.
        Rule placed = rule.toString().contains(":") ? rule : rule.withGrid(GridOption.NONE.suffix(0, 0));
        return new SoupForm(placed, new Soup(width, height, last.density(), last.seed()), engine);
    }

    public PatternSource start() {
        return PatternSource.of(soup, rule);
    }

    SoupForm reseeded() {
        return new SoupForm(rule, new Soup(soup.width(), soup.height(), soup.density(), Seeds.draw()), engine);
    }

    /** As {@link #describe}, but with the seed left empty, so that each new soup gets a random one. */
    public Message describeUnseeded() {
        return describe().put("seed", "");
    }

    /** Returns the form's fields. A grid that the form does not offer stays in the text of the rule. */
    public Message describe() {
        String text = rule.toString();
        GridOption shown = text.contains(":") ? GridOption.TORUS : GridOption.NONE;
        for (GridOption edges : GridOption.values()) {
            String suffix = edges.suffix(soup.width(), soup.height());
            if (text.endsWith(suffix)) {
                text = text.substring(0, text.length() - suffix.length());
                shown = edges;
            }
        }
        return new Message()
                .put("rule", text)
                .put("width", soup.width())
                .put("height", soup.height())
                .put("edges", shown)
                .put("density", soup.density())
                .put("seed", Long.toUnsignedString(soup.seed()))
                .put("engine", engine);
    }
}
