package dev.lockstep.submit;

import dev.lockstep.cli.ShownCommandsContract;

/** Checks the examples of {@code lockstep spark} in its help and in the manual. */
class ShownCommandsTest extends ShownCommandsContract {
    ShownCommandsTest() {
        super(SparkRoot.class);
    }
}
