package dev.lockstep.spark.job;

import dev.lockstep.spark.task.JavaSerialization;
import dev.lockstep.spark.task.TaskFunction;
import dev.lockstep.spark.task.TaskOutcome;
import java.io.Serializable;
import org.apache.spark.api.java.function.Function2;

/** The reduce step of a job, which runs on the executors and finally on the driver. It merges two serialized outcomes. */
record MergeOutcomes<R extends Serializable>(TaskFunction<?, R> function) implements Function2<byte[], byte[], byte[]> {
    @Override
    public byte[] call(byte[] one, byte[] other) {
        TaskOutcome<R> first = JavaSerialization.fromBytes(one);
        TaskOutcome<R> second = JavaSerialization.fromBytes(other);
        return JavaSerialization.toBytes(first.merge(second, function::merge));
    }
}
