package dev.lockstep.submit;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.runtime.Device;
import dev.lockstep.spark.LockstepSpark;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;

/**
 * The flags of a command that configure Spark. They override the settings of {@code spark-submit}, and both override
 * Lockstep's defaults.
 *
 * @param properties the values of {@code --conf}
 */
record SparkSettings(
        Optional<String> master, Map<String, String> properties, Optional<Integer> threads, Device device) {
    private static final String MASTER = "spark.master";

    /** These settings configure the driver's JVM, which has already started when the flags are read. */
    private static final List<String> DRIVER_JVM_KEYS = List.of(
            "spark.driver.memory",
            "spark.driver.extraJavaOptions",
            "spark.driver.extraClassPath",
            "spark.driver.extraLibraryPath");

    private static final String ALL_CORES = "local[*]";
    private static final Pattern LOCAL = Pattern.compile("local(?:\\[(?:\\*|([0-9]{1,5}))(?: *, *[0-9]+)?])?");

    SparkConf toConf() {
        var conf = new SparkConf();
        for (String key : DRIVER_JVM_KEYS) {
            if (properties.containsKey(key)) {
                throw new UsageException("--conf " + key + " comes too late, since the driver has started: give it to"
                        + " spark-submit itself, or put JVM options such as -Xmx8g in LOCKSTEP_OPTS");
            }
        }
        properties.forEach(conf::set);
        conf.setMaster(master.orElse(conf.get(MASTER, ALL_CORES)));
        if (threads.isPresent() && conf.get(MASTER).equals(ALL_CORES)) {
            conf.setMaster("local[" + threads.get() + "]");
        }
        Matcher local = LOCAL.matcher(conf.get(MASTER));
        if (local.matches()) {
            setLocalDefaults(conf, cores(local));
        } else {
            setClusterDefaults(conf);
        }
        conf.setIfMissing("spark.app.name", "Lockstep");
        if (!isSubmitted(conf)) {
            conf.setIfMissing("spark.ui.enabled", "false");
        }
        return conf;
    }

    private static boolean isSubmitted(SparkConf conf) {
        return conf.contains("spark.submit.deployMode");
    }

    private static int cores(Matcher local) {
        if (local.group(1) != null) {
            return Integer.parseInt(local.group(1));
        }
        return local.group().contains("*") ? Runtime.getRuntime().availableProcessors() : 1;
    }

    private void setLocalDefaults(SparkConf conf, int cores) {
        conf.setIfMissing("spark.driver.host", "127.0.0.1");
        conf.setIfMissing("spark.driver.bindAddress", "127.0.0.1");
        if (device instanceof Device.Gpu && cores > 0) {
            // Run one task at a time, so that it has the GPU to itself and all the threads to feed it.
            conf.setIfMissing("spark.task.cpus", Integer.toString(cores));
        }
    }

    private void setClusterDefaults(SparkConf conf) {
        threads.ifPresent(maxCores -> conf.setIfMissing("spark.cores.max", maxCores.toString()));
        // CUDA_VISIBLE_DEVICES and Spark's own discovery script number GPUs as nvidia-smi does.
        // By default CUDA would put the fastest first instead.
        conf.setIfMissing("spark.executorEnv.CUDA_DEVICE_ORDER", "PCI_BUS_ID");
        if (!isSubmitted(conf)) {
            lockstepJar()
                    .ifPresent(jar -> conf.set(
                            "spark.jars", conf.contains("spark.jars") ? conf.get("spark.jars") + "," + jar : jar));
        }
    }

    /**
     * Returns the URL of the jar that the executors need, unless the classes are in a folder. Commas are escaped, because
     * Spark splits its list of jars at them.
     */
    private static Optional<String> lockstepJar() {
        try {
            Path source = Path.of(LockstepSpark.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Optional.of(source)
                    .filter(Files::isRegularFile)
                    .map(jar -> jar.toUri().toString().replace(",", "%2C"));
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
