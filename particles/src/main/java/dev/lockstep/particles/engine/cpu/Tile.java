package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.physics.Ageing;
import dev.lockstep.particles.physics.Batch;
import dev.lockstep.particles.physics.Body;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Nozzle;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Storage;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * One thread's cache-sized copy of consecutive particles, which it takes through all the steps of a pass.
 *
 * <p>New particles are appended in the step of their birth. Dead particles are stepped along with the living, and are
 * dropped when the tile is written back. A number that goes out of range becomes infinite and stays so, and so one
 * check after the last step finds it. Only then is the tile stepped again, with a check after every step, to find the
 * step that failed.
 */
final class Tile {
    /** The particles in a tile. Nine arrays of this many doubles fit in a 48 KiB L1 cache, and six in a 32 KiB one. */
    static final int SIZE = 512;

    /**
     * One pass over memory: the batch's steps in the range [from, to), and how many particles are alive before them.
     */
    record Pass(Leg leg, int from, int to, StepPart part, int living, AtomicLong fault) {}

    private final Plan plan;
    private final Storage storage;
    private final double[][] columns;
    private final long[] ids = new long[SIZE];
    private final int[] kept = new int[SIZE];
    private final boolean[] reported = new boolean[SIZE];
    private final int[] changing;
    private final int[] needed;
    private final int[] all;
    private final boolean usesIds;
    private final int age;
    private final int lifetime;
    private final Body body;
    private final Motion motion;

    Tile(Plan plan, Storage storage) {
        this.plan = plan;
        this.storage = storage;
        int doubles = plan.columns().doubles();
        int mass = plan.columns().of(Particle.MASS);
        columns = new double[doubles][SIZE];
        all = IntStream.range(0, doubles).toArray();
        changing = Arrays.stream(all).filter(plan::changes).toArray();
        needed = Arrays.stream(all)
                .filter(c -> c < Columns.MOTION
                        || plan.changes(c)
                        || (c == mass && plan.resistance().isPresent()))
                .toArray();
        usesIds = plan.noisy();
        age = plan.columns().of(Particle.AGE);
        lifetime = plan.columns().of(Particle.LIFETIME);
        body = new Body(plan.columns());
        motion = new Motion(plan, columns, ids);
    }

    /**
     * Steps {@code size} particles starting at {@code slot}, writes the survivors starting at {@code target}, and
     * returns their number.
     */
    int run(Pass pass, int slot, int size, int target) {
        boolean whole = plan.mortal() || slot + size > pass.living();
        step(pass, slot, size, whole, false);
        for (int column : changing) {
            if (!Loops.finite(columns[column], size)) {
                step(pass, slot, size, true, true);
                break;
            }
        }
        int survivors = plan.mortal() ? pack(size) : size;
        for (int column : whole ? all : changing) {
            storage.write(column, target, columns[column], survivors);
        }
        for (int i = 0; whole && i < survivors; i++) {
            storage.setId(target + i, ids[i]);
        }
        return survivors;
    }

    private void step(Pass pass, int slot, int size, boolean whole, boolean watched) {
        Leg leg = pass.leg();
        int present = Math.clamp((long) pass.living() - slot, 0, size);
        if (present > 0) {
            for (int column : whole ? all : needed) {
                storage.read(column, slot, columns[column], present);
            }
        }
        for (int i = 0; (whole || usesIds) && i < present; i++) {
            ids[i] = storage.id(slot + i);
        }
        if (watched) {
            Arrays.fill(reported, false);
        }
        motion.forget();
        var draws = new Draws(leg.start().seed());
        int next = present < size ? batchOf(leg, slot + present - pass.living()) : 0;
        for (int step = pass.from(); step < pass.to(); step++) {
            while (present < size && leg.batches().get(next).step() == step) {
                present = spawn(leg, leg.batches().get(next++), slot - pass.living(), present, size, draws);
            }
            if (present > 0) {
                motion.step(present, leg.start().step() + step, draws, pass.part());
                if (watched) {
                    watch(pass, step, present);
                }
            }
        }
    }

    private static int batchOf(Leg leg, int birth) {
        int low = 0;
        int high = leg.batches().size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (leg.batches().get(middle).first() <= birth) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /**
     * Creates the particles of a birth group that fall in this tile. Element i of the tile holds the batch's birth
     * number shift + i.
     */
    private int spawn(Leg leg, Batch batch, int shift, int from, int size, Draws draws) {
        Nozzle nozzle = plan.nozzles().get(batch.emitter());
        int to = Math.min(size, batch.first() + batch.count() - shift);
        for (int i = from; i < to; i++) {
            body.id = leg.start().nextId() + shift + i;
            nozzle.spawn(body, batch, shift + i - batch.first(), leg.start().step() + batch.step(), draws);
            ids[i] = body.id;
            for (int column : all) {
                columns[column][i] = body.values[column];
            }
        }
        return to;
    }

    private void watch(Pass pass, int step, int present) {
        for (int i = 0; i < present; i++) {
            for (int column : changing) {
                if (!reported[i] && !Double.isFinite(columns[column][i])) {
                    pass.fault().accumulateAndGet(new Fault(step, Fault.Cause.OUT_OF_RANGE, ids[i]).key(), Math::min);
                    reported[i] = true;
                }
            }
            // A dead particle that later goes out of range is not a failure.
            reported[i] |= plan.mortal() && Ageing.expired(columns[age][i], columns[lifetime][i]);
        }
    }

    private int pack(int size) {
        int survivors = 0;
        for (int i = 0; i < size; i++) {
            kept[survivors] = i;
            survivors += Ageing.expired(columns[age][i], columns[lifetime][i]) ? 0 : 1;
        }
        if (survivors < size) {
            for (double[] column : columns) {
                for (int i = 0; i < survivors; i++) {
                    column[i] = column[kept[i]];
                }
            }
            for (int i = 0; i < survivors; i++) {
                ids[i] = ids[kept[i]];
            }
        }
        return survivors;
    }
}
