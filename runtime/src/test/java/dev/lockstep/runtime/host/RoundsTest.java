package dev.lockstep.runtime.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class RoundsTest {
    private final Workers workers = new Workers(5);
    private final Rounds rounds = new Rounds(7);
    private final ConcurrentLinkedQueue<Integer> seen = new ConcurrentLinkedQueue<>();

    @Test
    void noTaskStartsBeforeTheRoundBeforeItHasEnded() {
        rounds.run(workers, 300, Monitor.NONE, (_, round, _) -> {
            seen.add(round);
            seen.add(round);
        });
        assertThat(seen.stream().toList()).hasSize(2 * 7 * 300).isSorted();
        assertThat(rounds.finished()).isEqualTo(300);
    }

    @Test
    void aFailureLeavesItsRoundUnfinishedAndStartsNoOther() {
        assertThatThrownBy(() -> rounds.run(workers, 300, Monitor.NONE, (_, round, index) -> {
                    seen.add(round);
                    if (round == 40 && index == 6) {
                        throw new IllegalStateException("planted");
                    }
                }))
                .hasMessage("planted");
        assertThat(rounds.finished()).isEqualTo(40);
        assertThat(seen).doesNotContain(41);
    }
}
