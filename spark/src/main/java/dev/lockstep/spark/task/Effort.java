package dev.lockstep.spark.task;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * How some tasks went. It steers the size of later ones, and no result.
 *
 * @param size their work, in soups or in the cost of paths
 * @param onGpus the part of that which ran on GPUs
 * @param seconds the sum of their times, without that of opening engines
 * @param slowestRate of those that ran long enough to tell, or infinite
 * @param whyCpu why one of them had no GPU, or empty
 */
public record Effort(long tasks, double size, double onGpus, double seconds, double slowestRate, String whyCpu) {
    public static final Effort NONE = new Effort(0, 0, 0, 0, Double.POSITIVE_INFINITY, "");

    private static final double TELLING_SECONDS = 1;

    public static Effort ofTask(double size, boolean onGpu, double seconds, String whyCpu) {
        double rate = seconds < TELLING_SECONDS ? Double.POSITIVE_INFINITY : size / seconds;
        return new Effort(1, size, onGpu ? size : 0, seconds, rate, whyCpu);
    }

    Effort noSlowerThan(double rate) {
        return new Effort(tasks, size, onGpus, seconds, Math.max(slowestRate, rate), whyCpu);
    }

    public Effort plus(Effort other) {
        return new Effort(
                tasks + other.tasks,
                size + other.size,
                onGpus + other.onGpus,
                seconds + other.seconds,
                Math.min(slowestRate, other.slowestRate),
                whyCpu.length() >= other.whyCpu.length() ? whyCpu : other.whyCpu);
    }

    void write(DataOutputStream out) throws IOException {
        out.writeLong(tasks);
        out.writeDouble(size);
        out.writeDouble(onGpus);
        out.writeDouble(seconds);
        out.writeDouble(slowestRate);
        out.writeUTF(whyCpu);
    }

    static Effort read(DataInputStream in) throws IOException {
        return new Effort(
                in.readLong(), in.readDouble(), in.readDouble(), in.readDouble(), in.readDouble(), in.readUTF());
    }
}
