package dev.lockstep.cli;

class ShownCommandsTest extends ShownCommandsContract {
    ShownCommandsTest() {
        super(RootCommand.class);
    }
}
