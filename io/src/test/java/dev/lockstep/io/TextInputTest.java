package dev.lockstep.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextInputTest {
    private static final List<String> LINES = List.of("# Gödel’s café €", "", "  two ", "", "", "last");

    @ParameterizedTest
    @CsvSource({
        "UTF-8, false",
        "UTF-8, true",
        "UTF-16LE, false",
        "UTF-16LE, true",
        "UTF-16BE, true",
        "UTF-32LE, true",
        "UTF-32BE, true",
        "windows-1252, false"
    })
    void givesTheSameLinesHoweverTheyWereSaved(Charset charset, boolean mark) throws IOException {
        // A byte-order mark overrides the encoding that is named.
        Charset named = mark ? Charset.forName("KOI8-R") : charset;
        for (String end : List.of("\n", "\r\n", "\r")) {
            for (String lastEnd : List.of("", end)) {
                byte[] bytes = ((mark ? "\uFEFF" : "") + String.join(end, LINES) + lastEnd).getBytes(charset);
                assertThat(lines(new ByteArrayInputStream(bytes), named)).isEqualTo(LINES);
                assertThat(lines(trickle(bytes), named)).isEqualTo(LINES);
                assertThat(lines(trickle(gzip(bytes)), named)).isEqualTo(LINES);
                assertThat(TextInput.of(trickle(bytes), "in", named).preview()).isEqualTo(LINES);
            }
        }
    }

    @Test
    void keepsLinesAndSurrogatePairsWholeAcrossBuffers() throws IOException {
        List<String> many = new ArrayList<>();
        for (int i = 0; i < 40_000; i++) {
            many.add(i + "🙂".repeat(i % 7));
        }
        for (String charset : List.of("UTF-8", "UTF-16")) {
            byte[] bytes = String.join("\r\n", many).getBytes(Charset.forName(charset));
            assertThat(lines(new ByteArrayInputStream(bytes))).isEqualTo(many);
        }
    }

    @Test
    void givesAVeryLongLineInPiecesButNotAsAString() throws IOException {
        var input = TextInput.of("a\n" + "b".repeat(3_000_000) + "\nc", "in");
        input.nextLine();
        input.nextLine();
        assertThatThrownBy(input::text).hasMessage("in:2: the line is longer than 1 MiB");
        long length = 0;
        do {
            length += input.end() - input.start();
        } while (input.nextPiece());
        assertThat(length).isEqualTo(3_000_000);
        input.nextLine();
        assertThat(input.line() + input.text()).isEqualTo("3c");
    }

    @Test
    void readsEveryMemberOfAGzipFileFromAPipe() throws IOException {
        var both = new ByteArrayOutputStream();
        both.write(gzip("one\n".getBytes(UTF_8)));
        both.write(gzip("two\n".getBytes(UTF_8)));
        assertThat(lines(trickle(both.toByteArray()))).containsExactly("one", "two");
    }

    @Test
    void refusesGzipThatIsCutShortAnywhere() throws IOException {
        byte[] whole = gzip("one\ntwo\n".getBytes(UTF_8));
        for (int length = 2; length < whole.length; length++) {
            var cut = new ByteArrayInputStream(whole, 0, length);
            assertThatThrownBy(() -> lines(cut))
                    .isInstanceOf(ContentException.class)
                    .hasMessageContaining("truncated");
        }
    }

    @Test
    void findsAWrongChecksumAfterTheParserHasStopped() throws IOException {
        byte[] bytes = gzip("line\n".repeat(100_000).getBytes(UTF_8));
        bytes[bytes.length - 8] ^= 1;
        var input = TextInput.of(new ByteArrayInputStream(bytes), "in");
        input.nextLine();
        assertThatThrownBy(input::finish).hasMessageStartingWith("in:1: the gzip data is damaged");
    }

    @Test
    void refusesAGzipBombLongBeforeItsEnd() throws IOException {
        byte[] spaces = new byte[1 << 22];
        Arrays.fill(spaces, (byte) ' ');
        byte[] member = gzip(spaces);
        var bomb = new ByteArrayOutputStream();
        for (int i = 0; i < 1000; i++) {
            bomb.write(member);
        }
        var packed = new ByteArrayInputStream(bomb.toByteArray());
        assertThatThrownBy(TextInput.of(packed, "in")::finish).hasMessageContaining("unpacks to more than 32 MiB");
        assertThat(packed.available()).isGreaterThan(bomb.size() / 10 * 9);
    }

    @Test
    void refusesBinaryFiles() {
        assertThatThrownBy(() -> lines(new ByteArrayInputStream("text\nab\0\0".getBytes(UTF_8))))
                .hasMessage("in:2: this is a binary file, or UTF-16 without a byte-order mark; save the file as UTF-8");
        assertThatThrownBy(() -> lines(new ByteArrayInputStream("PK\3\4\24\0".getBytes(UTF_8))))
                .hasMessageContaining("zip archive");
    }

    @Test
    void refusesTheFirstLineThatIsNotInTheEncoding() {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 40; trial++) {
            int good = random.nextInt(30_000);
            var text = new ByteArrayOutputStream();
            text.writeBytes("é€\uFFFD\n".repeat(good).getBytes(UTF_8));
            text.writeBytes("Москва\nok\n".getBytes(Charset.forName("windows-1251")));
            assertThatThrownBy(() -> lines(new ByteArrayInputStream(text.toByteArray())))
                    .isInstanceOf(EncodingException.class)
                    .hasMessage("in:" + (good + 1) + ": the line is not UTF-8 text; save the file as UTF-8");
        }
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, 610a81", "UTF-8, 610ae282", "UTF-16LE, fffe61000a0062", "Shift_JIS, 610a8120"})
    void refusesBytesThatTheEncodingLacks(Charset charset, String hex) {
        assertThatThrownBy(() -> lines(trickle(HexFormat.of().parseHex(hex)), charset))
                .hasMessageStartingWith("in:2: the line is not " + charset.name() + " text");
    }

    @ParameterizedTest
    @CsvSource({
        "xl/workbook.xml, '', Excel workbook (.xlsx)",
        "mimetype, application/vnd.oasis.opendocument.spreadsheet, OpenDocument spreadsheet (.ods)"
    })
    void saysThatAWorkbookIsOne(String entry, String content, String kind) throws IOException {
        var workbook = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(workbook)) {
            zip.setLevel(0);
            zip.putNextEntry(new ZipEntry(entry));
            zip.write(content.getBytes(UTF_8));
        }
        assertThatThrownBy(() -> lines(trickle(workbook.toByteArray()))).hasMessageContainingAll(kind, "as CSV");
    }

    @Test
    void saysThatAnOldWorkbookIsOne() {
        assertThatThrownBy(() -> lines(trickle(HexFormat.of().parseHex("d0cf11e0a1b11ae10000"))))
                .hasMessageContainingAll("(.xls)", "as CSV");
    }

    @Test
    void saysWhyAFileCannotBeOpened(@TempDir Path folder) {
        Path absent = folder.resolve("absent");
        assertThatThrownBy(() -> TextInput.open(absent)).hasMessage("cannot read " + absent + ": no such file");
        assertThatThrownBy(() -> TextInput.open(folder)).hasMessage("cannot read " + folder + ": it is a folder");
    }

    private static List<String> lines(InputStream stream) throws IOException {
        return lines(stream, UTF_8);
    }

    private static List<String> lines(InputStream stream, Charset encoding) throws IOException {
        List<String> lines = new ArrayList<>();
        try (var input = TextInput.of(stream, "in", encoding)) {
            while (input.nextLine()) {
                lines.add(input.text());
                assertThat(input.line()).isEqualTo(lines.size());
            }
        }
        return lines;
    }

    /** Imitates a slow pipe, which gives one byte at a time and always reports that none is available. */
    private static InputStream trickle(byte[] bytes) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 1));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }
}
