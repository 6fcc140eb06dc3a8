package dev.lockstep.cli.price;

import static dev.lockstep.cli.price.Prices.CALL;
import static dev.lockstep.cli.price.Prices.HEADER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.cli.Invocation;
import dev.lockstep.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PriceCommandTest {
    private static final String FLAGS =
            "--product european --type call --spot 100 --strike 100 --rate 0.05 --volatility 0.2 --maturity 1";

    @TempDir
    Path folder;

    private static Invocation run(String line) {
        return Invocation.of(("price --device cpu " + line).strip().split(" ", -1));
    }

    @Test
    void flagsAloneGiveTheBlackScholesPriceAndGreeks() {
        Invocation run = run(FLAGS + " --seed 1 --paths 2^16 --greeks --json");
        assertThat(run.code()).isZero();
        assertThat(run.err()).isEmpty();
        Map<String, String> row = Prices.rows(run).getFirst();
        assertThat(row).containsEntry("id", "1").containsEntry("paths", "65536").containsEntry("device", "cpu");
        // QuantLib 1.29's AnalyticEuropeanEngine.
        Map.of("price", 10.45058357, "delta", 0.63683065, "gamma", 0.01876202, "vega", 37.52403469)
                .forEach((name, exact) -> {
                    double error = Double.parseDouble(
                            row.get(name.equals("price") ? "standard_error" : name + "_standard_error"));
                    assertThat(error).isBetween(0.0, exact / 50);
                    assertThat(Double.parseDouble(row.get(name))).isCloseTo(exact, within(4 * error + 1e-8));
                });
    }

    @Test
    void aDrawnSeedRepeatsTheRun() {
        Invocation first = run(FLAGS + " --paths 256 --json");
        String seed = Prices.rows(first).getFirst().get("seed");
        assertThat(run(FLAGS + " --paths 256 --json --seed " + seed)).isEqualTo(first);
        assertThat(run(FLAGS + " --paths 256 --seed " + seed).out()).contains("seed " + seed + ", ", " on cpu (");
    }

    @Test
    void aToleranceIsMet() {
        Map<String, String> row =
                Prices.rows(run(FLAGS + " --seed 1 --tolerance 0,02 --json")).getFirst();
        assertThat(Double.parseDouble(row.get("standard_error"))).isLessThanOrEqualTo(0.02);
        assertThat(Long.parseLong(row.get("paths"))).isLessThan(1 << 20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '"', textBlock = """
            "" > give a portfolio file
            none.csv > cannot read none.csv: no such file
            --product european --type call > --spot: a number is missing
            --spot 1 --paths 100 --tolerance 1 > not both
            --spot 1 --paths 1 > the paths must be from
            --spot 1 --tolerance 0 > must be above 0
            --spot 1 --tolerance 1% > not a percentage
            --spot 1 -o prices.xlsx > must end in .csv
            --spot 1 -o no/such/prices.csv > there is no folder
            --spot 1 -o - --json > cannot share stdout
            """)
    void badUsageIsOneLine(String line, String message) {
        Invocation run = run(line);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message).hasLineCount(1);
    }

    @Test
    void theTableCannotDriveTheTerminal() {
        Invocation run = Prices.of(HEADER + "\n\"a\u001B[2J\nb\"," + CALL + "\nc,x\u001B[2J\n");
        assertThat(run.out())
                .contains("a\uFFFD[2J b", " ± ", "not priced: line 4")
                .hasLineCount(4);
        assertThat(run.out() + run.err()).doesNotContain("\u001B");
    }

    @Test
    void theCsvIsStandardAndCarriesOtherColumns() {
        Invocation run = Prices.of("""
                Product;Type;Spot;Strike;Volatility;Maturity;Price;=Note;;
                European;call;1.100,5;1000;0%;0;9,5;=1+1;x;
                European;put;100;;600%;0,25;-3;"a, ""b""\";;
                """, "--rate", "-1%", "-o", "-");
        assertThat(run.out()).isEqualTo("""
                id,product,type,spot,strike,volatility,maturity,input_price,'=Note,,rate,price,standard_error,paths,seed,warning,error
                1,European,call,1100.5,1000,0,0,"9,5",'=1+1,x,-0.01,100.5,0,1,7,,
                2,European,put,100,,600%,0.25,-3,"a, ""b""\",,-0.01,,,,,,"line 3, column strike: a number is missing"
                """);
    }

    @Test
    void aSavedFilePricesTheSameAgain() throws IOException {
        Path file = folder.resolve("priced.csv");
        Invocation first = Prices.of("""
                product;type;spot;strike;rate;volatility;maturity;correlation
                basket;call;1,125|1,5|2;1,125;5%;20%;1;-0,2|0,1|0,3
                european;put;100;100;0;510%;0,01
                """, "--json", "--greeks", "-o", file.toString());
        assertThat(first.code()).isZero();
        for (int i = 0; i < 2; i++) {
            assertThat(Invocation.of(Prices.command(file.toString(), "--json", "--greeks", "-o", file.toString())))
                    .isEqualTo(first);
        }
        assertThat(Files.readAllLines(file).getFirst().split(",", -1))
                .doesNotHaveDuplicates()
                .contains("price", "input_price", "input_input_price", "vega_standard_error");
    }

    @Test
    void aFileThatCannotBeReadLeavesTheEarlierOutput() throws IOException {
        Path file = Files.writeString(folder.resolve("priced.csv"), "earlier");
        Invocation run = Prices.of(HEADER + "\n", "-o", file.toString());
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("stdin:1: there are no rows");
        assertThat(file).hasContent("earlier");
    }

    @Test
    void ctrlCSavesEveryRowAndMarksTheUnfinished() throws IOException {
        Path file = folder.resolve("priced.csv");
        Invocation run = Invocation.capture(HEADER + "\nslow," + CALL + "\nbad,x\n", console -> {
            console.interruption().request();
            return Main.run(console, Prices.command("-", "--paths", "2^40", "-o", file.toString()));
        });
        assertThat(run.code()).isEqualTo(130);
        assertThat(run.out()).contains("not priced: interrupted");
        List<String> lines = Files.readAllLines(file);
        assertThat(lines.get(1)).isEqualTo("slow," + CALL + ",,,,,,interrupted");
        assertThat(lines.get(2)).contains("line 3, column product");
    }
}
