package dev.lockstep.cli.rng;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.cli.Main;
import dev.lockstep.cli.console.Console;
import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.Sobol;
import dev.lockstep.runtime.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RngCommandsTest {
    @TempDir
    Path folder;

    private static Invocation rng(String line, Object... more) {
        return Invocation.of(Stream.concat(
                        Stream.of(("rng " + line).split(" ")), Stream.of(more).map(Object::toString))
                .toArray(String[]::new));
    }

    private static List<String> lines(String line, Object... more) {
        Invocation run = rng(line, more);
        assertThat(run.err()).isEmpty();
        assertThat(run.code()).isZero();
        return run.out().lines().toList();
    }

    @Test
    void listsEveryGenerator() {
        assertThat(lines("list")).hasSize(6).element(1).asString().contains("warp1024 (default)", "2^1024-1", "Crush");
        assertThat(lines("list --json").get(2))
                .startsWith("{\"name\":\"warp4096\",\"default\":false,\"state_bits\":4096,\"period\":\"2^4096-1\","
                        + "\"registers\":9,\"tests\":");
    }

    /** Random123's first known answer, 6627e8d5 e169c58d bc57ac4c 9b00dbd8. */
    @Test
    void textIsUnsignedWords() {
        assertThat(lines("stream --generator philox --seed 0 --count 4"))
                .containsExactly("1713891541", "3781805453", "3159862348", "2600524760");
        assertThat(lines("stream --seed 0 --count 0")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"uniform", "normal"})
    void textAndRawHoldTheLibrarysFloats(String distribution) throws IOException {
        String job = "stream --seed -5 --stream 3 --skip 1e12 --count 40001 --verify --distribution " + distribution;
        Path file = folder.resolve("values.bin");
        assertThat(lines(job + " --format raw -o", file)).isEmpty();
        ByteBuffer raw = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        RandomStream random = Generator.DEFAULT.stream(-5, 3);
        random.skip(1_000_000_000_000L);
        for (String line : lines(job + " --threads 3")) {
            float expected = distribution.equals("normal") ? (float) random.nextGaussian() : random.nextFloat();
            assertThat(Float.parseFloat(line)).isEqualTo(expected).isEqualTo(raw.getFloat());
        }
        assertThat(raw.position()).isEqualTo(raw.limit()).isEqualTo(4 * 40001);
    }

    @ParameterizedTest
    @ValueSource(strings = {"normal", "gamma:0.5", "integer:1e12", "normal-double --generator sobol --dimensions 5"})
    void skipCountsValues(String distribution) {
        assertThat(lines("stream --seed 1 --skip 37 --count 63 --verify --distribution " + distribution))
                .isEqualTo(lines("stream --seed 1 --count 100 --distribution " + distribution)
                        .subList(37, 100));
    }

    @Test
    void countsAreWholeNumbersInTextAndJson() {
        assertThat(lines("stream --seed 1 --count 2 --distribution binomial:1e15,1"))
                .containsExactly("1000000000000000", "1000000000000000");
        assertThat(lines("stream --seed 1 --count 2 --distribution WEIGHTS:0,0,3.0 --json")
                        .getFirst())
                .contains("\"distribution\":\"weights:0,0,3\"", "\"values\":[2,2]");
    }

    /** The first Sobol points in two dimensions are (0, 0), (1/2, 1/2), (3/4, 1/4) and (1/4, 3/4). */
    @Test
    void sobolPointsComeOneCoordinateAfterAnotherUntilTheyEnd() {
        assertThat(lines("stream --generator sobol-plain --dimensions 2 --count 8 --distribution integer:4"))
                .containsExactly("0", "0", "2", "2", "3", "1", "1", "3");
        assertThat(lines(
                                "stream --generator sobol --dimensions 3 --seed 4 --stream 5 --count 3 --distribution uniform-double")
                        .stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .isEqualTo(Sobol.scrambled(3, 4, 5).point(0));
        assertThat(lines("stream --generator sobol --dimensions 1 --seed 1 --skip 4294967290"))
                .hasSize(6);
        assertThat(rng("header --generator sobol --dimensions 2").out())
                .isEqualTo(Sobol.plain(2).cudaHeader());
    }

    @Test
    void aDrawnSeedIsReportedAndRepeatsTheRun() {
        Invocation drawn = rng("stream --count 5");
        assertThat(drawn.err()).matches("lockstep: seed [0-9]+\n");
        assertThat(rng("stream --count 5 --seed", drawn.err().replaceAll("[^0-9]", ""))
                        .out())
                .isEqualTo(drawn.out());
    }

    @Test
    void jsonHoldsTheValuesOrDescribesTheFile() {
        String job = "stream --generator philox --seed 0 --skip 1 --count 2 --json";
        String facts = "{\"generator\":\"philox\",\"seed\":0,\"stream\":0,\"skip\":1,\"count\":2,"
                + "\"distribution\":\"bits\",\"device\":\"cpu\"";
        assertThat(lines(job)).containsExactly(facts + ",\"values\":[3781805453,3159862348]}");
        assertThat(lines(job + " -o", folder.resolve("a.txt"))).containsExactly(facts + "}");
        assertThat(folder.resolve("a.txt")).hasContent("3781805453\n3159862348\n");
    }

    @Test
    void anEndlessStreamEndsQuietlyWithItsPipe() {
        var closing = new OutputStream() {
            private int room = 1_000_000;

            @Override
            public void write(int b) throws IOException {
                if (room-- <= 0) {
                    throw new IOException("Broken pipe");
                }
            }
        };
        var err = new ByteArrayOutputStream();
        var console = new Console(InputStream.nullInputStream(), closing, err, false);
        assertThat(Main.run(console, "rng", "stream", "--seed", "1", "--format", "raw"))
                .isZero();
        assertThat(closing.room).isNegative();
        assertThat(err.size()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "stream --generator mt --count 1 | warp1024, warp2048, warp4096, philox",
                "header --generator warp-v1:1024:00:00 | 64 and 256 hexadecimal digits",
                "stream --stream 2^63 --count 1 | 9223372036854775807",
                "stream --stream -1 --count 1 | --stream",
                "stream --skip 2^63 --count 1 | 9223372036854775807",
                "stream --seed 2^64 --count 1 | 64 bits",
                "stream --distribution poisson --count 1 | poisson:MEAN",
                "stream --distribution cauchy --count 1 | bits, uniform, normal",
                "stream --distribution gamma:-1 --count 1 | above 0",
                "stream --generator sobol --count 1 | --dimensions",
                "stream --generator sobl --count 1 | sobol, sobol-plain",
                "stream --generator sobol-plain --dimensions 1 --stream 3 --count 1 | only stream 0",
                "stream --dimensions 2 --count 1 | --generator sobol",
                "stream --generator sobol --dimensions 21202 --count 1 | 1 to 21201",
                "header --generator sobol --dimensions 0 | 1 to 21201",
                "stream --generator sobol --dimensions 2 --distribution gamma:2 --count 1 | rejection",
                "stream --generator sobol --dimensions 2 --skip 1e10 | 2^32 - 1",
                "stream --generator sobol --dimensions 2 --skip 1 --count 2^33 --json | 2^32 - 1",
                "stream --json --format raw --count 1 | -o FILE",
                "search --state-bits 1000 | 1024, 2048 or 4096",
                "search --state-bits 4294968320 | 1024, 2048 or 4096",
                "search --state-bits 1024 --count 0 | --count"
            })
    void refusesBadInputByName(String line, String cause) {
        Invocation run = rng(line);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).contains(cause);
    }

    @Test
    void aRefusedRunLeavesAnEarlierFileAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("kept.txt"), "kept");
        assertThat(rng("stream --seed 1 -o", file).err()).contains("--count");
        assertThat(rng("stream --seed 1 --count 9 --device gpu:999 -o", file).code())
                .isEqualTo(3);
        assertThat(file).hasContent("kept");
    }

    @Test
    void aSetThatTheSearchFindsWorksUntilItIsDamaged() {
        List<String> found = lines("search --state-bits 1024 --seed 1 --count 1 --json");
        assertThat(found).singleElement().asString().contains("\"rank\":1,\"seed\":1,", "\"period\":\"2^1024-1\"");
        String set = found.getFirst().replaceAll(".*\"parameters\":\"|\"}", "");
        assertThat(lines("stream --seed 1 --skip 32 --count 3 --verify --generator", set))
                .hasSize(3)
                .isNotEqualTo(lines("stream --seed 1 --skip 32 --count 3"));
        assertThat(lines("header --generator", set)).contains("// " + set);
        Invocation damaged =
                rng("stream --count 3 --generator", set.substring(0, set.length() - 256) + "0".repeat(256));
        assertThat(damaged.code()).isEqualTo(2);
        assertThat(damaged.err()).contains("full period", "'lockstep rng search' finds");
    }

    @Test
    void printsTheLibrarysHeader() {
        assertThat(rng("header --generator warp2048").out())
                .isEqualTo(Generator.of("warp2048").cudaHeader());
    }

    @Tag("gpu")
    @ParameterizedTest
    @ValueSource(
            strings = {"normal", "poisson:40 --generator mwc160", "normal-double --generator sobol --dimensions 1000"})
    void aGpuWritesTheSameStream(String distribution) {
        Needs.gpu();
        String job = "stream --seed 9 --skip 77 --count 1100000 --distribution " + distribution + " --verify --device";
        assertThat(rng(job, "gpu"))
                .isEqualTo(rng(job, "cpu"))
                .extracting(Invocation::code)
                .isEqualTo(0);
    }
}
