package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.auto.AutoEngine;
import dev.lockstep.life.raster.PaletteIndexes;
import dev.lockstep.life.render.FrameRenderer;
import dev.lockstep.life.render.Palette;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.UnavailableException;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A universe that is stepped, drawn and edited where its cells are. Any thread may use it, but only one at a time.
 *
 * <p>It stays on the device that it was opened on until it is {@linkplain #move moved}, or a GPU that
 * {@code auto} chose fails. With {@link Device#AUTO}, that
 * follows from the size of the board and from {@link UniverseOptions#withPlannedGenerations}: with none planned, only a
 * board of about 40,000² or more starts on a GPU. {@link Engine#AUTO} changes engine only for an advance that is long
 * enough to repay it.
 *
 * {@snippet :
 * try (var stage = Stage.of(new Soup(1920, 1080, 0.3, 1), Rule.LIFE, UniverseOptions.DEFAULT)) {
 *     stage.setColouring(Colouring.AGE);
 *     var view = Viewport.fitting(stage.rule().grid().orElseThrow(), 1920, 1080);
 *     var frame = new byte[view.pixels()];
 *     stage.advance(BigInteger.ONE, Monitor.NONE);
 *     stage.draw(view, frame);  // indexes into stage.palette()
 * }
 * }
 */
public final class InteractiveUniverse implements AutoCloseable {
    /** An advance of up to this many generations counts the ages of cells in each. */
    public static final int SMALL_STEP = 8;

    /** The palette index of a pixel with no cell. */
    public static final int EMPTY_INDEX = PaletteIndexes.GROUND;

    /** The palette index of a pixel that lies wholly outside the grid. */
    public static final int OUTSIDE_INDEX = PaletteIndexes.OUTSIDE;

    /** The age at which a cell is fully red, and is no longer counted. A younger cell's index is its age, from 1. */
    public static final int MAX_AGE = PaletteIndexes.OLDEST;

    /** For a run of this length a GPU compiles all its kernels, and the CPU tunes those of a board from 500² up. */
    private static final long LONG_RUN = (1 << 14) - 1;

    private Universe universe;
    private UniverseOptions options;
    private FrameRenderer projector;
    private Colouring colouring = Colouring.PLAIN;
    private boolean exactAges;
    private boolean lastStepWasLarge;
    private @Nullable BigInteger population;

    private InteractiveUniverse(Universe universe, UniverseOptions options) {
        this.universe = ready(universe);
        this.options = options;
        projector = new FrameRenderer(spec(), pilot().job().workers());
    }

    /** Throws as {@link Universe#of(Pattern, UniverseOptions)} does. */
    public static InteractiveUniverse of(Pattern pattern, UniverseOptions options) {
        return new InteractiveUniverse(Universe.of(pattern, options.watched()), options);
    }

    /** Throws as {@link Universe#of(Soup, Rule, UniverseOptions)} does. */
    public static InteractiveUniverse of(Soup soup, Rule rule, UniverseOptions options) {
        return new InteractiveUniverse(Universe.of(soup, rule, options.watched()), options);
    }

    /** Compiles now what would else hold up some later frame. */
    private static Universe ready(Universe opened) {
        try {
            AutoEngine pilot = opened.autoEngine();
            pilot.job().profile().run(Phase.COMPILE, () -> pilot.runOnEngine(engine -> engine.prepare(LONG_RUN)));
            return opened;
        } catch (RuntimeException | Error e) {
            opened.close();
            throw e;
        }
    }

    /**
     * As {@link Universe#advance(BigInteger, Monitor)}. It returns within some tens of milliseconds of being cancelled, or
     * else as soon as a pass over a huge board, or a move between engines, is over.
     *
     * @return whether it did all the generations
     */
    public boolean advance(BigInteger generations, Monitor monitor) {
        if (generations.signum() > 0) {
            lastStepWasLarge = !exactAges && generations.compareTo(BigInteger.valueOf(SMALL_STEP)) > 0;
        }
        if (generations.signum() <= 0 || lastStepWasLarge || colouring != Colouring.AGE || !projector.followsCells()) {
            return step(generations, monitor);
        }
        // A cell that is there in each of so many generations is of the oldest age, whatever came before.
        int counted = generations.min(BigInteger.valueOf(MAX_AGE)).intValue();
        BigInteger skipped = generations.subtract(BigInteger.valueOf(counted));
        if (skipped.signum() > 0 && !step(skipped, monitor)) {
            return false;
        }
        Monitor silent = new Monitor() {
            @Override
            public boolean cancelled() {
                return monitor.cancelled();
            }
        };
        sample();
        for (int i = 0; i < counted; i++) {
            boolean done = step(BigInteger.ONE, silent);
            sample();
            if (!done) {
                return false;
            }
        }
        monitor.progress(1);
        return true;
    }

    private boolean step(BigInteger generations, Monitor monitor) {
        BigInteger before = generation();
        try {
            return universe.advance(generations, monitor);
        } finally {
            if (!generation().equals(before)) {
                population = null;
                projector.changed(true);
            }
        }
    }

    private void sample() {
        pilot().job().profile().run(Phase.KERNELS, () -> pilot().runOnEngine(projector::sample));
    }

    /** Writes a frame at the start of an array: {@link Viewport#pixels} indexes into {@link #palette}, row after row. */
    public void draw(Viewport view, byte[] frame) {
        draw(view, ByteBuffer.wrap(frame));
    }

    /** As {@link #draw(Viewport, byte[])}, from the buffer's position, which stays as it is. */
    public void draw(Viewport view, ByteBuffer frame) {
        if (frame.remaining() < view.pixels()) {
            throw new IllegalArgumentException("a frame takes " + view.pixels() + " bytes, not " + frame.remaining());
        }
        MemorySegment target = MemorySegment.ofBuffer(frame).asSlice(0, view.pixels());
        pilot().job()
                .profile()
                .run(
                        Phase.KERNELS,
                        () -> pilot().runOnEngine(engine -> projector.draw(engine, view, colouring, target)));
    }

    /** It is {@link Colouring#PLAIN} at first. */
    public Colouring colouring() {
        return colouring;
    }

    /** Ages count from the first frame that is drawn in their colouring, and start again at another level. */
    public void setColouring(Colouring next) {
        colouring = next;
    }

    /** Has the ages of cells counted in generations at any step, by taking the last 63 of each advance one by one. */
    public void setExactAges(boolean exact) {
        exactAges = exact;
    }

    /** The 256 colours, each as 0xRRGGBB, of the present colouring and rule. */
    public int[] palette() {
        return Palette.of(colouring, spec().transition());
    }

    /** A sentence that says what the colours mean, at the level of the last frame and the length of the last advance. */
    public String describeColours() {
        if (colouring != Colouring.AGE) {
            return projector.level() > 0
                    ? "Brighter pixels hold more cells."
                    : colouring == Colouring.STATE ? "Each state has its own colour." : "Live cells are white.";
        }
        if (projector.level() > 0) {
            return "Brighter pixels hold more cells: green where that is changing, and red where it has held for "
                    + "10 frames.";
        }
        return lastStepWasLarge
                ? "Steps of more than " + SMALL_STEP + " generations are sampled: cells are green when first seen, and "
                        + "red once seen in " + MAX_AGE + " frames running."
                : "Cells are green when newborn or new to the view, and red after " + MAX_AGE + " generations.";
    }

    /**
     * Sets cells, and leaves the generation as it is. Boards and tiles take up to a million cells in place, wherever they
     * are. Otherwise the engine is loaded anew. If that fails, nothing has changed.
     *
     * <p>Cells that are to lie outside the grid are left out.
     *
     * @return the edit that puts back what those cells were, and can be applied at any later time
     * @throws RuleException if the rule lacks one of the states
     * @throws UnavailableException if there is no room for the result
     */
    public Edit edit(Edit edit) {
        Cells cells = RuleFit.clip(edit.cells, spec());
        RuleFit.requireStates(cells, spec());
        Cells mask = RuleFit.clip(edit.mask, spec());
        var undo = new Edit(mask, universe.edit(mask, cells));
        population = null;
        projector.changed(false);
        return undo;
    }

    /**
     * Applies {@link Edit#paste}, whatever the pattern's own rule.
     *
     * @throws RuleException also if a cell would lie outside the grid
     */
    public Edit paste(Pattern pattern, BigInteger x, BigInteger y) {
        Edit edit = Edit.paste(pattern, x, y);
        RuleFit.requireOnGrid(edit.cells, spec());
        return edit(edit);
    }

    /** The options that it was opened or last moved with. */
    public UniverseOptions options() {
        return options;
    }

    /**
     * Goes on under other options, such as {@code options().withDevice(Device.CPU)}, with its cells, generation and ages.
     * The cells pass through the host. If it throws, as {@link Universe#of(Pattern, UniverseOptions)} can, nothing has changed.
     */
    public void move(UniverseOptions next) {
        replace(snapshot(), next);
    }

    /**
     * As {@link #move(UniverseOptions)}, under another rule. A rule that names no grid keeps the present one. If its
     * states are not those of the present rule, only the live cells are kept.
     *
     * @throws RuleException also if a cell lies outside the new grid
     */
    public void move(Rule rule, UniverseOptions next) {
        RuleSpec named = rule.spec();
        RuleSpec placed = named.namesTopology() ? named : named.on(spec().topology());
        Pattern now = snapshot();
        Cells cells = RuleFit.convert(now.cells(), spec(), placed);
        RuleFit.requireOnGrid(cells, placed);
        replace(new Pattern(cells, new Rule(placed), now.generation(), now.name(), now.comments()), next);
        population = null;
        projector.close();
        projector = new FrameRenderer(placed, pilot().job().workers());
    }

    private void replace(Pattern pattern, UniverseOptions next) {
        Universe old = universe;
        universe = ready(Universe.of(pattern, next.watched()));
        options = next;
        old.close();
    }

    /** The rule, with the grid. */
    public Rule rule() {
        return universe.rule();
    }

    public BigInteger generation() {
        return universe.generation();
    }

    /** How many cells are not in state 0. It is cheap enough to ask for every frame. */
    public BigInteger population() {
        if (population == null) {
            population = pilot().onEngine(Stepper::population);
        }
        return population;
    }

    /** As {@link Universe#box}, which costs several times what {@link #population} does. */
    public Optional<Box> box() {
        return universe.box();
    }

    /** As {@link Universe#digest}. */
    public long digest() {
        return universe.digest();
    }

    /** As {@link Universe#engine}. */
    public Engine engine() {
        return universe.engine();
    }

    /** As {@link Universe#device}. */
    public Device device() {
        return universe.device();
    }

    /** As {@link Universe#reason}. */
    public String reason() {
        return universe.reason();
    }

    /** As {@link Universe#steppingTime}, since it was opened or last moved. */
    public Duration steppingTime() {
        return universe.steppingTime();
    }

    /** As {@link Universe#snapshot}. */
    public Pattern snapshot() {
        return universe.snapshot();
    }

    private RuleSpec spec() {
        return rule().spec();
    }

    private AutoEngine pilot() {
        return universe.autoEngine();
    }

    @Override
    public void close() {
        try (var _ = projector) {
            universe.close();
        }
    }
}
