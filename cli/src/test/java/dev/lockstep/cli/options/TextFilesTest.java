package dev.lockstep.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the behaviour that all commands share when they read a table or a scene. */
class TextFilesTest {
    private static final String BOOK = "id,product,type,spot,strike,maturity,volatility,rate\n";

    @TempDir
    Path folder;

    private Invocation run(String command, String name, String text) throws IOException {
        Path file = Files.writeString(folder.resolve(name), text, Charset.forName("windows-1251"));
        return Invocation.of(command.replace("FILE", file.toString()).split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            price FILE --paths 256 --device cpu -o FILE.csv > a.csv > 2 > id,product,type,spot,strike,maturity,volatility,rate/Заряд,european,call,1,1,1,0.2,0
            particles run --initial FILE --steps 0 -o FILE.csv > a.csv > 1 > x,y,z,Заряд/1,2,3,4
            particles run FILE --steps 0 -o FILE.csv > a.toml > 3 > version = 1/[attributes]/"Заряд" = 1
            """)
    void anotherEncodingIsRefusedUntilItIsNamed(String command, String name, int line, String lines)
            throws IOException {
        String text = lines.replace('/', '\n');
        Invocation refused = run(command, name, text);
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains(name + ":" + line + ": ", "as UTF-8", "--encoding NAME");
        assertThat(run(command + " --encoding cp1251", name, text).code()).isZero();
        assertThat(Files.readString(folder.resolve(name + ".csv"))).contains("Заряд");
        assertThat(run(command + " --encoding klingon", name, text).err()).contains("not a known encoding");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            1.250,1.200
            "4,800","4,500"
            """, quoteCharacter = '`')
    void aDecimalCommaInOneRowRefusesOnlyTheRowThatItMakesAmbiguous(String amounts) throws IOException {
        String text = BOOK + "a,european,call," + amounts + ",1,20%,5%\nb,european,call,100,100,\"0,5\",20%,5%\n";
        Invocation priced = run("price FILE --paths 256 --device cpu --json", "a.csv", text);
        assertThat(priced.code()).isEqualTo(2);
        assertThat(priced.out().lines().toList().getFirst()).contains("ambiguous, as line 3 has a decimal comma");
        assertThat(priced.out().lines().toList().getLast()).contains("\"price\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {",", "\t"})
    void aBookWithThreeDecimalsIsReadWithCommasOrTabs(String separator) throws IOException {
        String text = (BOOK + "a,european,call,102.125,100,1.125,0.2,0.05\n").replace(",", separator);
        assertThat(run("price FILE --paths 256 --device cpu -o -", "a.csv", text)
                        .out())
                .contains("a,european,call,102.125,100,1.125,0.2,0.05,");
    }

    @Test
    void anAmbiguousCellOfAParticleIsRefusedAndNotLeftOut() throws IOException {
        String command = "particles run --initial FILE --steps 0";
        assertThat(run(command, "a.csv", "x,y,z,note\n1.250,2.500,3.125,\"0,5\"\n")
                        .err())
                .contains("column x: '1.250' is ambiguous");
        assertThat(run(command, "a.csv", "x;y;z;charge\n0,5;2;3;1.250\n").err())
                .contains("column charge: '1.250' is ambiguous");
    }
}
