package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.backend.LocalPricingBackend;
import dev.lockstep.pricing.engine.Backlog;
import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Execution;
import dev.lockstep.spark.task.Bytes;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Slot;
import dev.lockstep.spark.task.Toolbox;
import dev.lockstep.spark.task.Work;
import java.math.BigInteger;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Simulates ranges of paths. A result is their exact sums, by the places of their jobs in the wave. */
record PathWork(long seed, String device, boolean verify) implements Work {
    private static final Toolbox<LocalPricingBackend> ENGINES = new Toolbox<>(LocalPricingBackend::close);

    static byte[] piece(List<Backlog.Part> parts) {
        var jobs = new TreeMap<Integer, Job>();
        parts.forEach(part -> jobs.put(part.place(), part.job()));
        var routines = new Routines();
        return Bytes.ofMap(jobs, (out, job) -> {
            routines.write(out, job.routine());
            out.writeLong(job.first());
            out.writeLong(job.end());
        });
    }

    @Override
    public Report run(byte[] piece, Slot slot) {
        var routines = new Routines();
        SortedMap<Integer, Job> jobs =
                Bytes.parseMap(piece, in -> new Job(routines.read(in), in.readLong(), in.readLong()));
        return ENGINES.use(
                verify,
                Device.parse(device),
                slot,
                chosen -> new LocalPricingBackend(new Execution(chosen, slot.threads(), verify, new Profile())),
                jobs.values().stream().mapToDouble(Job::cost).sum(),
                engines -> result(simulate(engines, jobs, slot.monitor())));
    }

    /** In the slices that a local pricer would take, so that a launch is short and a killed task soon stops. */
    private SortedMap<Integer, Sums> simulate(
            LocalPricingBackend engines, SortedMap<Integer, Job> jobs, Monitor monitor) {
        List<Integer> places = List.copyOf(jobs.keySet());
        var backlog = new Backlog(List.copyOf(jobs.values()));
        var totals = new TreeMap<Integer, Sums>();
        while (!backlog.isEmpty() && !monitor.cancelled()) {
            List<Backlog.Part> slice = backlog.take(engines.appetite(), engines.width());
            List<Sums> sums =
                    engines.run(seed, slice.stream().map(Backlog.Part::job).toList());
            for (int i = 0; i < slice.size(); i++) {
                totals.merge(places.get(slice.get(i).place()), sums.get(i), Sums::plus);
            }
        }
        return totals;
    }

    @Override
    public byte[] merge(byte[] one, byte[] other) {
        SortedMap<Integer, Sums> both = sums(one);
        sums(other).forEach((place, sums) -> both.merge(place, sums, Sums::plus));
        return result(both);
    }

    private static byte[] result(SortedMap<Integer, Sums> totals) {
        return Bytes.ofMap(totals, (out, sums) -> {
            out.writeLong(sums.samples());
            Bytes.writeList(out, sums.scaled(), (_, sum) -> Bytes.writeArray(out, sum.toByteArray()));
            out.writeBoolean(sums.finite());
        });
    }

    static SortedMap<Integer, Sums> sums(byte[] result) {
        return Bytes.parseMap(
                result,
                in -> new Sums(
                        in.readLong(), Bytes.readList(in, _ -> new BigInteger(Bytes.readArray(in))), in.readBoolean()));
    }
}
