package dev.lockstep.cli.price;

import dev.lockstep.cli.console.Json;
import dev.lockstep.pricing.Estimate;
import dev.lockstep.pricing.Valuation;

/** A row's result for scripts. */
final class JsonReport {
    private JsonReport() {}

    static Json row(Results results, int index) {
        var json = new Json().put("id", results.book().id(index));
        return switch (results.outcomes().get(index)) {
            case Outcome.Unpriced(String error) -> json.put("error", error);
            case Outcome.Priced(Valuation valuation) -> {
                put(json, Figure.PRICE, valuation);
                json.put("paths", valuation.paths());
                results.greeks().forEach(greek -> put(json, greek, valuation));
                valuation.warning().ifPresent(warning -> json.put("warning", warning));
                yield json.put("seed", results.seed())
                        .put("device", results.device().toString())
                        .put("reason", results.reason());
            }
        };
    }

    private static void put(Json json, Figure figure, Valuation valuation) {
        Estimate estimate = figure.of(valuation);
        json.put(figure.valueName(), estimate.value()).put(figure.errorName(), estimate.standardError());
    }
}
