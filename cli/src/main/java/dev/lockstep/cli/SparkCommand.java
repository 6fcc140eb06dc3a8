package dev.lockstep.cli;

import dev.lockstep.runtime.UnavailableException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/**
 * A placeholder for {@code lockstep spark}. In a checkout, the launcher starts the real command on another class path.
 */
@Command(
        name = "spark",
        description = "Run 'life census' or 'price' on a Spark cluster.",
        customSynopsis = "spark-submit [SPARK-OPTIONS] spark/lockstep-spark.jar COMMAND",
        footer = {
            "",
            "The release archive has that jar, but not Spark. See docs/clusters.md.",
            "",
            "Examples:",
            "  ./lockstep spark life census --soups 1e6    # in a checkout",
            "  spark-submit spark/lockstep-spark.jar life census --soups 1e9"
        })
final class SparkCommand implements Runnable {
    @Unmatched
    List<String> arguments = new ArrayList<>();

    @Override
    public void run() {
        throw new UnavailableException("the release archive does not hold Spark: give the same arguments to"
                + " 'spark-submit spark/lockstep-spark.jar', or run './lockstep spark' in a checkout");
    }
}
