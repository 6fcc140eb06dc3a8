package dev.lockstep.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
    private static final List<String> KNOWN = List.of("name", "unit_price", "share");

    private static TableReader open(TextInput input) throws IOException {
        return TableReader.of(
                input, KNOWN, name -> name.equals("unit_price") || name.equals("share"), ThousandsGrouping.COMMON);
    }

    private static TableReader open(String text) throws IOException {
        return open(TextInput.of(text, "t.csv"));
    }

    private static List<Double> prices(String text) throws IOException {
        TableReader table = open(text);
        Column price = table.column("unit_price").orElseThrow();
        List<Double> prices = new ArrayList<>();
        for (Row row = table.next(); row != null; row = table.next()) {
            prices.add(row.number(price));
        }
        return prices;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,unit_price\na,1000\nb,2.5",
                "name,unit_price\r\na,\"1,000\"\r\nb,2.5\r\n",
                "name,unit_price\ra,\"1.000,0\"\rb,\"2,5\"\r",
                "Name;Unit Price\na;1.000,00\nb;2,5\n",
                "UNIT-PRICE\tNAME\n1 000\ta\n2,5\tb\n",
                "sep=;\nname;unitPrice\na, b, c;1000\nb;2,5\n",
                "sep=|\nname|unit_price\na|1000\nb|2.5\n",
                "\"Prices, of 5\" pipes;;\nShare;12\n\nname;unit_price;;\n;;;\na;1000;;\n\n \nb;250%;;;;\n;;;\n",
                "\"my\nnote\",name,\"unit\nprice\"\n,a,1000\n,b,2.5\n",
                "# unit_price, name\n 1e3 , a\n 2.5 , b\n",
                "Name\n,unit_price\n,1000\n,2.5\n",
                "unit_price\n1000\n2.5\n",
                "unit_price;share\n1000;0,1|0,2\n2,500;\n"
            })
    void readsATableHoweverItWasSaved(String text) throws IOException {
        assertThat(prices(text)).containsExactly(1000.0, 2.5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "windows-1252"})
    void readsTheUsualEncodings(String charset) throws IOException {
        String text = (charset.equals("UTF-8") ? "\uFEFF" : "") + "name;unit_price\nZürich €;1\u00A0000,5\n";
        Charset encoding = Charset.forName(charset);
        var table = open(TextInput.of(new ByteArrayInputStream(text.getBytes(encoding)), "t.csv", encoding));
        Row row = table.next();
        assertThat(row.text(0)).isEqualTo("Zürich €");
        assertThat(row.number(table.columns().get(1))).isEqualTo(1000.5);
    }

    @Test
    void countsTheLinesOfTitlesGapsAndQuotedBreaks() {
        assertThatThrownBy(() -> prices("Title\n\nname,Unit Price\n\"a\r\nb\",1\n\n,,\nc,x\n"))
                .hasMessage("t.csv:8: column Unit Price: 'x' is not a number");
    }

    @Test
    void aLateChangeOfMarkIsNotPassedOver() {
        String rows = "2;2\n".repeat(TableReader.LOOKAHEAD / 4);
        assertThatThrownBy(() -> prices("unit_price;share\n1,000;1\n" + rows + "0.5;1\n"))
                .hasMessageContainingAll("'0.5' has another decimal mark", "'1,000' ambiguous");
        assertThatThrownBy(() -> prices("unit_price,share\n1.000,1\n" + rows.replace(';', ',') + "\"0,5\",1\n"))
                .hasMessageContaining("'1.000' ambiguous");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            COMMON > , > 1.250 > 1.25 > 0,5
            COMMON > , > 4,800 > 4800 > 0,5
            COMMON > ; > 1.250 > >
            COMMON > ; > 4,800 > 4.8 > 0.5
            COMMON > '\t' > 4,800 > >
            RARE > , > -1.250% > -0.0125 > 0,5
            RARE > , > 4,800 > >
            RARE > ; > 1.250 > 1.25 > 0,5
            RARE > ; > 4,800 > 4.8 > 0.5
            RARE > '\t' > 1.250 > 1.25 > 0,5
            RARE > '\t' > 4,800 > 4.8 > 0.5
            """)
    void otherCellsCanOnlyHaveANumberRefused(
            ThousandsGrouping grouping, String separator, String cell, Double alone, String contradiction)
            throws IOException {
        assertThat(firstNumber(grouping, separator, List.of(cell))).isEqualTo(alone);
        if (alone != null) {
            assertThat(firstNumber(grouping, separator, List.of(cell, contradiction)))
                    .isNull();
        }
        List<String> others = List.of("7", "", "0.5", "0,5", "1.000", "1,000", "1.000.000", "1,000,000", "1|2,5", "x");
        var random = new SplittableRandom(3);
        for (int trial = 0; trial < 50; trial++) {
            var cells = new ArrayList<>(List.of(cell));
            random.ints(random.nextInt(1, 4), 0, others.size()).forEach(i -> cells.add(others.get(i)));
            assertThat(firstNumber(grouping, separator, cells)).as("%s", cells).isIn(alone, null);
        }
    }

    @Test
    void betweenTabsAPointIsDecimalOrRefused() throws IOException {
        for (String other : List.of("7", "102.125", "0,5", "1.000.000|1,000,000")) {
            assertThat(firstNumber(ThousandsGrouping.COMMON, "\t", List.of("102.125", other)))
                    .as(other)
                    .isNull();
        }
        assertThat(firstNumber(ThousandsGrouping.COMMON, "\t", List.of("102.125", "0.5")))
                .isEqualTo(102.125);
        assertThat(firstNumber(ThousandsGrouping.COMMON, "\t", List.of("102.125", "0.5", "0,5")))
                .isNull();
    }

    /** The first of the cells, each of which gets a row, or null if it is refused as ambiguous. */
    private static Double firstNumber(ThousandsGrouping grouping, String separator, List<String> cells)
            throws IOException {
        var text = new StringBuilder("name" + separator + "share\n");
        cells.forEach(cell -> text.append("a" + separator + '"' + cell + "\"\n"));
        var table = TableReader.of(TextInput.of(text.toString(), "t.csv"), KNOWN, _ -> true, grouping);
        try {
            return table.next().number(table.columns().get(1));
        } catch (ContentException refused) {
            assertThat(refused)
                    .hasMessageStartingWith("t.csv:2: column share: '" + cells.getFirst() + "' is ambiguous");
            return null;
        }
    }

    @Test
    void aLaterLineThatLooksLikeAHeaderDoesNotDropTheRowsAboveIt() throws IOException {
        List<String> known = List.of("x", "y", "z", "vx", "vy", "vz", "id", "mass");
        var table = TableReader.of(
                TextInput.of("x,y,z,note\n1,2,3,\n4,5,6,a;x;y;z;vx\n", "t.csv"),
                known,
                _ -> true,
                ThousandsGrouping.RARE);
        assertThat(table.headerLine()).isEqualTo(1);
        assertThat(table.next().text(0)).isEqualTo("1");
    }

    @Test
    void aCellUnderAnEmptyTitleIsKeptButOnePastTheHeaderIsReported() throws IOException {
        TableReader table = open("name,unit_price,\na,1,note\nb,1,5,note\n");
        assertThat(table.columns()).extracting(Column::name).containsExactly("name", "unit_price");
        Row noted = table.next();
        assertThat(noted.overflow()).isEmpty();
        assertThat(noted.text(2)).isEqualTo("note");
        assertThatThrownBy(() -> table.next().number(table.columns().get(1)))
                .hasMessageStartingWith("t.csv:3: the row has 4 cells but the header has 3");
    }

    @Test
    void namesWhatIsWrongWithAFile() {
        assertThatThrownBy(() -> open("\n")).hasMessageContaining("the file is empty");
        assertThatThrownBy(() -> open("a,1\nb,2\n")).hasMessageContaining("no header");
        assertThatThrownBy(() -> open("Title\nshare,name,Share\n"))
                .hasMessageStartingWith("t.csv:2: columns 1 and 3 are both 'share'");
        assertThatThrownBy(() -> open("share,name\n1,a\n2,\"b\n3,c\n"))
                .hasMessageStartingWith("t.csv:3: cell 2 begins with a quote");
        assertThatThrownBy(() -> open("share,name\n1,\"a\n2,\"b\"\n"))
                .hasMessageStartingWith("t.csv:2: cell 2 begins with a quote");
    }

    @Test
    void refusesRowsPastTheLimits() {
        assertThatThrownBy(() -> open("share,name\n" + ",".repeat(20_000))).hasMessageContaining("16384 cells");
        assertThatThrownBy(() -> open("share,name\n1,\"" + "line\n".repeat(300_000) + "\""))
                .hasMessage("t.csv:2: the row has more than 1048576 characters");
        assertThatThrownBy(() -> open("share,name\n1,\"" + "line\n".repeat(1_000_000)))
                .hasMessageStartingWith("t.csv:2: cell 2 begins with a quote");
        assertThatThrownBy(() -> open("share,name\n1," + "x".repeat(2 << 20)))
                .hasMessageContaining("longer than 1 MiB");
    }
}
