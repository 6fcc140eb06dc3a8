package dev.lockstep.io.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.io.TextInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableWriterTest {
    private static String line(Consumer<TableWriter> cells) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var writer = new TableWriter(bytes);
        cells.accept(writer);
        writer.endRow();
        writer.flush();
        return bytes.toString(UTF_8);
    }

    @Test
    void writesStandardCsv() throws IOException {
        assertThat(line(row -> row.text("a,\"b\"")
                        .number(100.0)
                        .number(-0.1f)
                        .number(1L << 60)
                        .number(Double.NaN)))
                .isEqualTo("\"a,\"\"b\"\"\",100,-0.1,1152921504606846976,\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "\uFF1D1", "-0.5|0.2"})
    void disarmsFormulas(String text) throws IOException {
        assertThat(line(row -> row.text(text))).isEqualTo("'" + text + "\n");
    }

    @Test
    void disarmsAFormulaAfterAnotherCountrysSeparator() throws IOException {
        assertThat(line(row -> row.text("a;=1+1; b"))).isEqualTo("a;'=1+1; b\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-5", "-0.25", "+1e-3", "-5%", "a=b", "'=1"})
    void leavesNumbersAndPlainText(String text) throws IOException {
        assertThat(line(row -> row.text(text))).isEqualTo(text + "\n");
    }

    @Test
    void whatIsWrittenReadsBack() throws IOException {
        var random = new SplittableRandom(3);
        List<String> notes = new ArrayList<>();
        double[] values = random.doubles(3000)
                .map(unit -> Math.scalb(unit - 0.5, random.nextInt(-80, 80)))
                .toArray();
        var text = new StringBuilder("note,value\n");
        for (double value : values) {
            var note = new StringBuilder("<");
            random.ints(random.nextInt(8), 0, 8).forEach(i -> note.append(",;\"\n é#x".charAt(i)));
            notes.add(note.append('>').toString());
            text.append(line(row -> row.text(notes.getLast()).number(value)));
        }
        var table = TableReader.of(
                TextInput.of(text.toString(), "t"), List.of("note", "value"), "value"::equals, ThousandsGrouping.RARE);
        for (int i = 0; i < values.length; i++) {
            Row row = table.next();
            assertThat(row.text(0)).isEqualTo(notes.get(i));
            assertThat(row.number(table.columns().get(1))).isEqualTo(values[i]);
        }
        assertThat(table.next()).isNull();
    }
}
