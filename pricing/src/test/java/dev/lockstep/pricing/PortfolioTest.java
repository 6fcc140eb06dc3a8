package dev.lockstep.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Monitor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortfolioTest {
    private static final String HEADER = "id,product,type,spot,strike,rate,volatility,maturity";
    private static final String CALL = "european,call,100,100,5%,20%,1";
    private static final PricerOptions FEW_PATHS = TestOptions.CPU.withPaths(256);

    private static Portfolio read(String text, PortfolioOptions options) throws IOException {
        return Portfolio.read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), "book", options);
    }

    private static PricedPortfolio price(Portfolio portfolio, PricerOptions options) {
        try (Pricer pricer = Pricer.of(options)) {
            return portfolio.price(pricer);
        }
    }

    private static String csv(PricedPortfolio priced) throws IOException {
        var out = new ByteArrayOutputStream();
        priced.writeCsv(out);
        return out.toString(StandardCharsets.UTF_8);
    }

    @Test
    void aFileIsReadPricedSavedAndPricedAgain(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("book.csv"), HEADER + "\na," + CALL + "\n,european,call,100,,0,0.2,1");
        Valuation expected = TestOptions.price(
                FEW_PATHS,
                TestOptions.terms(Product.EUROPEAN, OptionType.CALL, BlackScholes.of(100, 0.05, 0.2))
                        .strike(100));

        Portfolio portfolio = Portfolio.read(file);
        PricedPortfolio priced = price(portfolio, FEW_PATHS);
        priced.writeCsv(folder.resolve("priced.csv.gz"));

        assertThat(portfolio.errors()).containsExactly("line 3, column strike: a number is missing");
        for (PricedPortfolio result :
                List.of(priced, price(Portfolio.read(folder.resolve("priced.csv.gz")), FEW_PATHS))) {
            assertThat(result.rows()).map(PricedRow::id).containsExactly("a", "2");
            assertThat(result.rows().get(0).valuation()).contains(expected);
            assertThat(result.rows().get(1).error()).contains(portfolio.errors().getFirst());
            assertThat(result.failedCount()).isEqualTo(1);
        }
    }

    @Test
    void defaultsFillGapsAndMessagesNameNoFlag() throws IOException {
        PortfolioOptions options = PortfolioOptions.DEFAULT
                .withDefault(PortfolioColumn.DATES, "2.5")
                .withDefault(PortfolioColumn.SPOT, "1");
        Portfolio portfolio =
                read(HEADER + "\na,bermudan,put,100,100,0,0.2,1\nb,basket,put,1|2,1,0,0.2,1\nc," + CALL, options);

        assertThat(portfolio.warnings()).singleElement().asString().startsWith("the default spot changes nothing");
        assertThat(portfolio.errors().get(0)).startsWith("line 2, column dates (from the default dates): ");
        assertThat(portfolio.errors().get(1)).endsWith("; add the column, or give the default correlation");
        assertThat(price(portfolio, FEW_PATHS.withTolerance(1e-30))
                        .rows()
                        .get(2)
                        .error()
                        .orElseThrow())
                .startsWith("line 4: tolerance: ");
    }

    @Test
    void onlyTheFirstTenBadRowsAreReportedAtOnce() throws IOException {
        var messages = new ArrayList<String>();
        Portfolio portfolio =
                read(HEADER + "\na,x".repeat(12), PortfolioOptions.DEFAULT.withDiagnostics(messages::add));

        assertThat(portfolio.errors()).hasSize(12);
        assertThat(messages).hasSize(10).allMatch(message -> message.startsWith("book: line "));
    }

    @Test
    void aCancelledPricingMarksTheUnfinishedRowsAndCanBeRepeated() throws IOException {
        Portfolio portfolio = read(HEADER + "\na," + CALL + "\nb,x", PortfolioOptions.DEFAULT);
        var cancelled = new Monitor() {
            @Override
            public boolean cancelled() {
                return true;
            }
        };
        try (Pricer pricer = Pricer.of(FEW_PATHS)) {
            PricedPortfolio stopped = portfolio.price(pricer, cancelled);
            assertThat(portfolio.price(pricer).pricedCount()).isEqualTo(1);
            assertThat(stopped.rows()).map(PricedRow::interrupted).containsExactly(true, false);
            assertThat(csv(stopped)).contains(",interrupted\n");
        }
    }

    @Test
    void theSeedIsWrittenSignedUnlessAskedOtherwise() throws IOException {
        PricedPortfolio priced = price(read(HEADER + "\na," + CALL, PortfolioOptions.DEFAULT), FEW_PATHS.withSeed(-1));

        assertThat(csv(priced)).contains(",256,-1,");
        assertThat(csv(priced.withUnsignedSeed())).contains(",256,18446744073709551615,");
    }

    @Test
    void aFileWithoutRowsIsRefused() {
        assertThatThrownBy(() -> read(HEADER, PortfolioOptions.DEFAULT))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("book:1: there are no rows");
    }
}
