package dev.lockstep.spark.cli;

import dev.lockstep.cli.ShownCommandsContract;

class ShownCommandsTest extends ShownCommandsContract {
    ShownCommandsTest() {
        super(SparkRoot.class);
    }
}
