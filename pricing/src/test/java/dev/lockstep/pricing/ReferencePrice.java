package dev.lockstep.pricing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One row of a file of reference prices: an option, and the values that an outside tool computed for it. */
record ReferencePrice(Map<String, String> cells) {
    static List<ReferencePrice> all() {
        return Stream.concat(in("references.csv").stream(), in("more-references.csv").stream())
                .toList();
    }

    static List<ReferencePrice> in(String resource) {
        try (var in = ReferencePrice.class.getResourceAsStream(resource)) {
            return parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<ReferencePrice> parse(String text) {
        List<String[]> lines = text.lines().map(line -> line.split(",", -1)).toList();
        return lines.stream()
                .skip(1)
                .map(line -> new ReferencePrice(IntStream.range(0, line.length)
                        .boxed()
                        .collect(Collectors.toMap(i -> lines.getFirst()[i], i -> line[i]))))
                .toList();
    }

    static ReferencePrice named(String id) {
        return all().stream()
                .filter(reference -> reference.toString().equals(id))
                .findFirst()
                .orElseThrow();
    }

    double price() {
        return number("reference_price");
    }

    /** Returns the reference Greeks by name, if the row has any. */
    Map<String, Double> greeks() {
        return Arrays.stream(cells.get("reference_method").split(" ", -1))
                .filter(word -> word.contains("="))
                .map(word -> word.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> Double.valueOf(pair[1])));
    }

    Option option() {
        var builder = Option.builder(Product.valueOf(name("product")), OptionType.valueOf(name("type")), model())
                .maturity(number("maturity"));
        numbers("strike").forEach(builder::strike);
        numbers("barrier")
                .forEach(level -> builder.barrier(level).barrierType(BarrierType.valueOf(name("barrier_type"))));
        if (name("dates").equals("CONTINUOUS")) {
            builder.continuous();
        } else {
            numbers("dates").forEach(dates -> builder.dates(dates.intValue()));
        }
        return builder.build();
    }

    private Model model() {
        if (name("model").equals("HESTON")) {
            return new Heston(
                    number("spot"),
                    number("rate"),
                    number("dividend"),
                    number("v0"),
                    number("kappa"),
                    number("theta"),
                    number("xi"),
                    number("rho"));
        }
        List<Asset> assets = IntStream.range(0, numbers("spot").size())
                .mapToObj(i ->
                        new Asset(numbers("spot").get(i), numbers("volatility").get(i), number("dividend")))
                .toList();
        return new BlackScholes(number("rate"), assets, numbers("correlation"));
    }

    private String name(String column) {
        return cells.get(column).toUpperCase(Locale.ROOT).replace('-', '_');
    }

    double number(String column) {
        return Double.parseDouble(cells.get(column));
    }

    List<Double> numbers(String column) {
        return Arrays.stream(cells.get(column).split("\\|", -1))
                .filter(cell -> !cell.isEmpty())
                .map(Double::valueOf)
                .toList();
    }

    @Override
    public String toString() {
        return cells.get("id");
    }
}
