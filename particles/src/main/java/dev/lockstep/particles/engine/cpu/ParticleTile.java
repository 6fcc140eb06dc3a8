package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.engine.StepFailure;
import dev.lockstep.particles.physics.Ageing;
import dev.lockstep.particles.physics.MutableParticle;
import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.plan.BirthGroup;
import dev.lockstep.particles.plan.CompiledEmitter;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.plan.StepBatch;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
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
final class ParticleTile {
    /** The particles in a tile. Nine arrays of this many doubles fit in a 48 KiB L1 cache, and six in a 32 KiB one. */
    static final int SIZE = 512;

    /**
     * One pass over memory: the batch's steps in the range [from, to), and how many particles are alive before them.
     */
    record Pass(StepBatch batch, int from, int to, StepPart part, int living, AtomicLong failure) {}

    private final SimulationPlan plan;
    private final ParticleStorage storage;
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
    private final MutableParticle particle;
    private final TileIntegrator integrator;

    ParticleTile(SimulationPlan plan, ParticleStorage storage) {
        this.plan = plan;
        this.storage = storage;
        int doubles = plan.columns().doubles();
        int mass = plan.columns().of(Particle.MASS);
        columns = new double[doubles][SIZE];
        all = IntStream.range(0, doubles).toArray();
        changing = Arrays.stream(all).filter(plan::changes).toArray();
        needed = Arrays.stream(all)
                .filter(c -> c < ParticleColumns.MOTION
                        || plan.changes(c)
                        || (c == mass && plan.dragModel().isPresent()))
                .toArray();
        usesIds = plan.hasRandomForce();
        age = plan.columns().of(Particle.AGE);
        lifetime = plan.columns().of(Particle.LIFETIME);
        particle = new MutableParticle(plan.columns());
        integrator = new TileIntegrator(plan, columns, ids);
    }

    /**
     * Steps {@code size} particles starting at {@code slot}, writes the survivors starting at {@code target}, and
     * returns their number.
     */
    int run(Pass pass, int slot, int size, int target) {
        boolean allColumns = plan.hasLifetimes() || slot + size > pass.living();
        step(pass, slot, size, allColumns, false);
        for (int column : changing) {
            if (!ArrayLoops.finite(columns[column], size)) {
                step(pass, slot, size, true, true);
                break;
            }
        }
        int survivors = plan.hasLifetimes() ? pack(size) : size;
        for (int column : allColumns ? all : changing) {
            storage.write(column, target, columns[column], survivors);
        }
        for (int i = 0; allColumns && i < survivors; i++) {
            storage.setId(target + i, ids[i]);
        }
        return survivors;
    }

    private void step(Pass pass, int slot, int size, boolean allColumns, boolean checkEachStep) {
        StepBatch batch = pass.batch();
        int present = Math.clamp((long) pass.living() - slot, 0, size);
        if (present > 0) {
            for (int column : allColumns ? all : needed) {
                storage.read(column, slot, columns[column], present);
            }
        }
        for (int i = 0; (allColumns || usesIds) && i < present; i++) {
            ids[i] = storage.id(slot + i);
        }
        if (checkEachStep) {
            Arrays.fill(reported, false);
        }
        integrator.reset();
        var random = new ParticleRandom(batch.start().seed());
        int next = present < size ? birthGroupOf(batch, slot + present - pass.living()) : 0;
        for (int step = pass.from(); step < pass.to(); step++) {
            while (present < size && batch.birthGroups().get(next).step() == step) {
                present = spawn(batch, batch.birthGroups().get(next++), slot - pass.living(), present, size, random);
            }
            if (present > 0) {
                integrator.step(present, batch.start().step() + step, random, pass.part());
                if (checkEachStep) {
                    findFailures(pass, step, present);
                }
            }
        }
    }

    private static int birthGroupOf(StepBatch batch, int birth) {
        int low = 0;
        int high = batch.birthGroups().size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (batch.birthGroups().get(middle).first() <= birth) {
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
    private int spawn(StepBatch batch, BirthGroup birthGroup, int shift, int from, int size, ParticleRandom random) {
        CompiledEmitter emitter = plan.compiledEmitters().get(birthGroup.emitter());
        int to = Math.min(size, birthGroup.first() + birthGroup.count() - shift);
        for (int i = from; i < to; i++) {
            particle.id = batch.start().nextId() + shift + i;
            emitter.spawn(
                    particle,
                    birthGroup,
                    shift + i - birthGroup.first(),
                    batch.start().step() + birthGroup.step(),
                    random);
            ids[i] = particle.id;
            for (int column : all) {
                columns[column][i] = particle.values[column];
            }
        }
        return to;
    }

    private void findFailures(Pass pass, int step, int present) {
        for (int i = 0; i < present; i++) {
            for (int column : changing) {
                if (!reported[i] && !Double.isFinite(columns[column][i])) {
                    pass.failure()
                            .accumulateAndGet(
                                    new StepFailure(step, StepFailure.Cause.OUT_OF_RANGE, ids[i]).key(), Math::min);
                    reported[i] = true;
                }
            }
            // A dead particle that later goes out of range is not a failure.
            reported[i] |= plan.hasLifetimes() && Ageing.expired(columns[age][i], columns[lifetime][i]);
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
