package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.auto.AutoEngine;
import dev.lockstep.life.raster.PaletteIndexes;
import dev.lockstep.life.render.CellPalette;
import dev.lockstep.life.render.CellReader;
import dev.lockstep.life.render.FrameRenderer;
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
 * A universe that can be drawn and edited between steps, for viewers and animations. Drawing and editing happen on the
 * device that holds the cells, so only pixels leave a GPU. It holds native memory until it is closed. Any thread may
 * use it, but only one at a time.
 *
 * <p>A <em>frame</em> has one byte for each pixel of a {@link Viewport}. Each byte, read as unsigned, is an index into
 * {@link #palette}.
 *
 * <p>The universe stays on the device that it was opened on until it is {@linkplain #move(UniverseOptions) moved}, or
 * until a GPU that was chosen automatically fails. With {@link Device#AUTO}, the first device depends on the size of
 * the board and on {@link UniverseOptions#withPlannedGenerations}. With no planned generations, only a board of about
 * 40,000² cells or more starts on a GPU. {@link Engine#AUTO} switches engine only during an advance that is long enough
 * to repay the switch.
 *
 * {@snippet :
 * var soup = new Soup(1920, 1080, 0.3, 1);
 * try (var universe = InteractiveUniverse.of(soup, Rule.LIFE, UniverseOptions.DEFAULT)) {
 *     universe.setColouring(Colouring.AGE);
 *     var view = Viewport.fitting(universe.rule().grid().orElseThrow(), 1920, 1080);
 *     var frame = new byte[view.pixels()];
 *     universe.advance(BigInteger.ONE, Monitor.NONE);
 *     universe.draw(view, frame);
 *     int topLeftRgb = universe.palette()[frame[0] & 0xFF];
 * }
 * }
 */
public final class InteractiveUniverse implements AutoCloseable {
    /**
     * The longest advance during which the ages of cells are updated in every generation. A longer one adds only 1 to
     * their ages, unless {@link #setExactAges} is on.
     */
    public static final int SMALL_STEP = 8;

    /** The palette index of a pixel that holds no cell. */
    public static final int EMPTY_INDEX = PaletteIndexes.EMPTY;

    /** The palette index of a pixel that lies wholly outside the grid. Under a rule file of 256 states, the last state takes it. */
    public static final int OUTSIDE_INDEX = PaletteIndexes.OUTSIDE;

    /**
     * The palette index of a pixel that holds only dying cells or trails, as {@link Colouring} describes. With {@link
     * Colouring#STATE} at level 0 there are no such pixels, and a state may take this index.
     */
    public static final int TRAIL_INDEX = PaletteIndexes.TRAIL;

    /**
     * The maximum age that {@link Colouring#AGE} shows, at which a cell is fully red. Up to this limit, a single cell's
     * palette index is its age, counted from 1.
     */
    public static final int MAX_AGE = PaletteIndexes.MAX_AGE;

    /**
     * The length of run that the engine is prepared for. It is long enough for a GPU to compile all its kernels, and
     * for the CPU to tune those of a board of 500² cells or more.
     */
    private static final long PREPARED_GENERATIONS = (1 << 14) - 1;

    private Universe universe;
    private UniverseOptions options;
    private FrameRenderer renderer;
    private Colouring colouring = Colouring.PLAIN;
    private boolean exactAges;
    private boolean lastStepWasLarge;
    private @Nullable BigInteger population;

    private InteractiveUniverse(Universe universe, UniverseOptions options) {
        this.universe = prepared(universe);
        this.options = options;
        renderer = new FrameRenderer(spec(), autoEngine().job().workers());
    }

    /** Loads a pattern. It throws the same exceptions as {@link Universe#of(Pattern, UniverseOptions)}. */
    public static InteractiveUniverse of(Pattern pattern, UniverseOptions options) {
        return new InteractiveUniverse(Universe.of(pattern, options.interactive()), options);
    }

    /** Generates a soup. It picks the grid, and throws, as {@link Universe#of(Soup, Rule, UniverseOptions)} does. */
    public static InteractiveUniverse of(Soup soup, Rule rule, UniverseOptions options) {
        return new InteractiveUniverse(Universe.of(soup, rule, options.interactive()), options);
    }

    /** Compiles the engine's kernels now, so that compiling does not delay a later frame. */
    private static Universe prepared(Universe universe) {
        try {
            AutoEngine autoEngine = universe.autoEngine();
            autoEngine
                    .job()
                    .profile()
                    .run(Phase.COMPILE, () -> autoEngine.runOnEngine(engine -> engine.prepare(PREPARED_GENERATIONS)));
            return universe;
        } catch (RuntimeException | Error e) {
            universe.close();
            throw e;
        }
    }

    /**
     * Steps the universe, as {@link Universe#advance(BigInteger, Monitor)} does. After the monitor cancels, this
     * normally returns within some tens of milliseconds. A pass over a huge board, or a switch between engines, is
     * finished first.
     *
     * @return whether all the generations were stepped
     */
    public boolean advance(BigInteger generations, Monitor monitor) {
        if (generations.signum() > 0) {
            lastStepWasLarge = !exactAges && generations.compareTo(BigInteger.valueOf(SMALL_STEP)) > 0;
        }
        if (generations.signum() <= 0 || lastStepWasLarge || colouring != Colouring.AGE || !renderer.showsCellAges()) {
            return step(generations, monitor);
        }
        // Only the last MAX_AGE generations affect ages: a cell that is alive in all of them has the maximum age.
        int counted = generations.min(BigInteger.valueOf(MAX_AGE)).intValue();
        BigInteger skipped = generations.subtract(BigInteger.valueOf(counted));
        if (skipped.signum() > 0 && !step(skipped, monitor)) {
            return false;
        }
        Monitor cancelOnly = monitor.withoutProgress();
        recordAges();
        for (int i = 0; i < counted; i++) {
            boolean done = step(BigInteger.ONE, cancelOnly);
            recordAges();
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
                renderer.invalidate(true);
            }
        }
    }

    private void recordAges() {
        autoEngine().job().profile().run(Phase.KERNELS, () -> autoEngine().runOnEngine(renderer::refresh));
    }

    /**
     * Draws a view into the start of an array, as {@link Viewport#pixels} indexes into {@link #palette}, row after row.
     *
     * @throws IllegalArgumentException if the array is too short
     */
    public void draw(Viewport view, byte[] frame) {
        draw(view, ByteBuffer.wrap(frame));
    }

    /** Draws as {@link #draw(Viewport, byte[])} does, starting at the buffer's position, which is left unchanged. */
    public void draw(Viewport view, ByteBuffer frame) {
        if (frame.remaining() < view.pixels()) {
            throw new IllegalArgumentException("a frame takes " + view.pixels() + " bytes, not " + frame.remaining());
        }
        MemorySegment target = MemorySegment.ofBuffer(frame).asSlice(0, view.pixels());
        autoEngine()
                .job()
                .profile()
                .run(
                        Phase.KERNELS,
                        () -> autoEngine().runOnEngine(engine -> renderer.draw(engine, view, colouring, target)));
    }

    /** Returns the colouring of frames, which is {@link Colouring#PLAIN} at first. */
    public Colouring colouring() {
        return colouring;
    }

    /**
     * Sets the colouring of later frames. Ages count from the first frame that is drawn with {@link Colouring#AGE}, and
     * start again when the view's level changes.
     */
    public void setColouring(Colouring next) {
        colouring = next;
    }

    /**
     * Sets whether ages count generations even in an advance of more than {@link #SMALL_STEP}. That is slower, because
     * the last {@link #MAX_AGE} generations of each advance are then stepped one by one. It is off at first.
     */
    public void setExactAges(boolean exact) {
        exactAges = exact;
    }

    /** Returns the 256 colours that frames index, each as 0xRRGGBB. They depend on the colouring, the rule and the last frame's level. */
    public int[] palette() {
        return palette(renderer.level());
    }

    int[] palette(int level) {
        return CellPalette.of(colouring, spec(), level);
    }

    /** Returns the index that the last frame has outside the grid. */
    int outsideIndex() {
        return CellPalette.outsideIndex(colouring, spec(), renderer.level());
    }

    /**
     * Returns the text of a legend, which says what the colours mean at the last frame's level and the last
     * advance's length.
     */
    public String describeColours() {
        if (!CellPalette.showsTrails(colouring, spec(), renderer.level())) {
            return describeLiveColours("cells");
        }
        return describeLiveColours("live cells")
                + (CellPalette.hasLightBackground(colouring, spec()) ? " Pale" : " Dark")
                + " blue shows trails and other cells that are not alive.";
    }

    private String describeLiveColours(String cells) {
        if (colouring != Colouring.AGE) {
            return renderer.level() > 0
                    ? (CellPalette.hasLightBackground(colouring, spec()) ? "Darker" : "Brighter") + " pixels hold more "
                            + cells + "."
                    : colouring == Colouring.STATE ? "Each state has its own colour." : "Live cells are white.";
        }
        if (renderer.level() > 0) {
            return "Brighter pixels hold more " + cells
                    + ": green where that is changing, and red where it has held for 10 frames.";
        }
        return lastStepWasLarge
                ? "Steps of more than " + SMALL_STEP + " generations are sampled: cells are green when first seen, and "
                        + "red once seen in " + MAX_AGE + " frames running."
                : "Cells are green when newborn or new to the view, and red after " + MAX_AGE + " generations.";
    }

    /**
     * Sets cells, without changing the generation. Cells that would lie outside the grid are ignored. If this throws,
     * nothing has changed.
     *
     * <p>The dense and sparse engines apply up to 8 million cells in place, if that is quicker. Otherwise, and in the other
     * engines, the whole pattern is loaded again.
     *
     * @return an edit that restores the earlier states of these cells, and can be applied at any later time
     * @throws RuleException if the rule lacks one of the states
     * @throws UnavailableException if there is not enough memory for the result
     */
    public Edit edit(Edit edit) {
        Cells cells = RuleFit.clip(edit.cells, spec());
        RuleFit.requireStates(cells, spec());
        Cells mask = RuleFit.clip(edit.mask, spec());
        var undo = new Edit(mask, universe.edit(mask, cells));
        population = null;
        renderer.invalidate(false);
        return undo;
    }

    /**
     * Adds a pattern's cells as {@link Edit#paste} describes. The pattern's own rule is ignored.
     *
     * @return an edit that undoes the paste
     * @throws RuleException if a cell would lie outside the grid, or is in a state that the rule lacks
     */
    public Edit paste(Pattern pattern, BigInteger x, BigInteger y) {
        Edit edit = Edit.paste(pattern, x, y);
        RuleFit.requireOnGrid(edit.cells, spec());
        return edit(edit);
    }

    /** Returns the options that the universe was opened with, or last moved with. */
    public UniverseOptions options() {
        return options;
    }

    /**
     * Reopens the universe with other options, such as {@code options().withDevice(Device.CPU)}, and keeps its cells,
     * generation and ages. The cells pass through host memory. This can throw what {@link Universe#of(Pattern,
     * UniverseOptions)} throws, and nothing has changed if it does.
     */
    public void move(UniverseOptions next) {
        replace(snapshot(), next);
    }

    /**
     * Reopens the universe as {@link #move(UniverseOptions)} does, and also changes its rule. Ages start again. If the
     * rule names no grid, the present grid is kept. If its states differ from those of the present rule, only the live cells are kept. States that mean the same in both rules, or that go from one rule file to another, stay as they are.
     *
     * @throws RuleException also if a cell lies outside the new grid, or is in a state that a new rule file lacks
     */
    public void move(Rule rule, UniverseOptions next) {
        RuleSpec given = rule.spec();
        RuleSpec withGrid = given.namesTopology() ? given : given.on(spec().topology());
        replace(snapshot().withRule(new Rule(withGrid)), next);
        population = null;
        renderer.close();
        renderer = new FrameRenderer(withGrid, autoEngine().job().workers());
    }

    private void replace(Pattern pattern, UniverseOptions next) {
        Universe old = universe;
        universe = prepared(Universe.of(pattern, next.interactive()));
        options = next;
        old.close();
    }

    /** Returns the rule, including its grid. */
    public Rule rule() {
        return universe.rule();
    }

    /** Returns the current generation. */
    public BigInteger generation() {
        return universe.generation();
    }

    /** Returns how many cells are not in state 0. This is cheap enough to call for every frame. */
    public BigInteger population() {
        if (population == null) {
            population = autoEngine().onEngine(Stepper::population);
        }
        return population;
    }

    /**
     * Returns the bounding box, as {@link Universe#box} does. This costs several times as much as {@link #population}.
     */
    public Optional<Box> box() {
        return universe.box();
    }

    /** Returns the fingerprint of the cells, as {@link Universe#digest} does. */
    public long digest() {
        return universe.digest();
    }

    /** Returns the engine in use, as {@link Universe#engine} does. */
    public Engine engine() {
        return universe.engine();
    }

    /** Returns the device in use, as {@link Universe#device} does. */
    public Device device() {
        return universe.device();
    }

    /** Says why the engine and the device were chosen, as {@link Universe#reason} does. */
    public String reason() {
        return universe.reason();
    }

    /** Returns the {@linkplain Universe#steppingTime stepping time} since the universe was opened or last moved. */
    public Duration steppingTime() {
        return universe.steppingTime();
    }

    /** Returns the cells as they are now, as {@link Universe#snapshot} does. */
    public Pattern snapshot() {
        return universe.snapshot();
    }

    /**
     * Returns the cells in a box, in their places, with no name or comments. For a box no larger than a {@link Viewport}, the
     * cost does not depend on the size of the universe. A larger one takes a snapshot.
     */
    public Pattern crop(Box box) {
        Cells cells = CellReader.canRead(box)
                ? RuleFit.clip(
                        autoEngine()
                                .onEngine(engine -> CellReader.read(
                                        engine, box, autoEngine().job().workers())),
                        spec())
                : snapshot().crop(box).tree();
        return Pattern.empty(rule()).with(cells, generation());
    }

    private RuleSpec spec() {
        return rule().spec();
    }

    private AutoEngine autoEngine() {
        return universe.autoEngine();
    }

    /** Frees the universe's memory, on the host and on a GPU. */
    @Override
    public void close() {
        try (var _ = renderer) {
            universe.close();
        }
    }
}
