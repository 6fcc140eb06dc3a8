package dev.lockstep.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TerminalTextTest {
    @Test
    void replacesLineEndsEscapesAndDirectionMarksButKeepsLetters() {
        assertThat(TerminalText.sanitize("é\n\033[2J\u202Ex")).isEqualTo("é \uFFFD[2J\uFFFDx");
    }
}
