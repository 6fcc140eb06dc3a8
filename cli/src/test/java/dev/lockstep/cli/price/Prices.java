package dev.lockstep.cli.price;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonToken;
import dev.lockstep.cli.Invocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs small, repeatable pricing jobs. */
final class Prices {
    static final String HEADER = "id,product,type,spot,strike,rate,volatility,maturity";
    static final String CALL = "european,call,100,100,0.05,0.2,1";

    private Prices() {}

    static String[] command(String... args) {
        return Stream.concat(Stream.of("price", "--device", "cpu", "--seed", "7", "--paths", "256"), Stream.of(args))
                .toArray(String[]::new);
    }

    static Invocation of(String portfolio, String... args) {
        return Invocation.withInput(
                portfolio,
                command(Stream.concat(Stream.of("-"), Stream.of(args)).toArray(String[]::new)));
    }

    /** Returns the fields of each line of JSON, as they were written. */
    static List<Map<String, String>> rows(Invocation run) {
        return run.out().lines().map(Prices::fields).toList();
    }

    private static Map<String, String> fields(String line) {
        Map<String, String> fields = new LinkedHashMap<>();
        try (var parser = new JsonFactory().createParser(line)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                parser.nextToken();
                fields.put(parser.currentName(), parser.getText());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return fields;
    }
}
