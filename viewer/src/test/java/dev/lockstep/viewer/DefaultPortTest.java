package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.runtime.Device;
import java.net.InetAddress;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class DefaultPortTest {
    @Test
    void twoViewersThatStartTogetherBothGetAPort() throws Exception {
        var block = new InitialContent.OfPattern(Pattern.builtIn("block"), "block", Engine.AUTO);
        Callable<Viewer> start =
                () -> new Viewer(block, ViewerResources.of(Device.CPU, 1), InetAddress.getLoopbackAddress(), false);
        try (var threads = Executors.newFixedThreadPool(2)) {
            var first = threads.submit(start);
            var second = threads.submit(start);
            try (var one = first.get();
                    var other = second.get()) {
                assertThat(one.url().getPort())
                        .isPositive()
                        .isNotEqualTo(other.url().getPort());
                assertThat(other.url().getPort()).isPositive();
            }
        }
    }
}
