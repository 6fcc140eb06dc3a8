package dev.lockstep.life.census.search;

import static java.util.Objects.requireNonNull;

import dev.lockstep.life.RareFind;
import dev.lockstep.life.SoupId;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.Rarity;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.file.SoupRanges;
import dev.lockstep.life.census.soup.SoupBatch;
import dev.lockstep.life.census.soup.SoupLayout;
import dev.lockstep.life.census.soup.SoupSymmetry;
import dev.lockstep.life.census.soup.SoupText;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds up the results of consecutive batches, so that at any time it has a complete census of the first soups of a range. */
final class RunningCensus {
    private final CensusContext context;
    private final SoupSymmetry symmetry;
    private final SoupRange range;
    private final Consumer<RareFind> finds;
    private final LongestLivedSoups longestLived;
    private final SoupResults results = new SoupResults();

    /** The cells of the samples, the unresolved soups and the candidates for the longest-lived, if they came from a stream. */
    private final Map<Long, CellSet> givenSoups = new ConcurrentHashMap<>();

    private volatile @Nullable SoupLayout layout;
    private long soups;

    RunningCensus(
            CensusContext context,
            SoupSymmetry symmetry,
            SoupRange range,
            long minLifespan,
            Workers workers,
            Consumer<RareFind> finds) {
        this.context = context;
        this.symmetry = symmetry;
        this.range = range;
        this.finds = finds;
        longestLived = new LongestLivedSoups(range.root(), minLifespan, this::soup, context, workers);
    }

    private CellSet soup(long number) {
        SoupLayout seeded = layout;
        return seeded != null ? seeded.soup(number) : requireNonNull(givenSoups.get(number));
    }

    long soups() {
        return soups;
    }

    long lifespanThreshold() {
        return longestLived.threshold();
    }

    void add(SoupBatch batch, SoupResults more) {
        if (batch instanceof SoupBatch.Seeded seeded) {
            layout = seeded.layout();
        }
        soups += batch.size();
        var rare = new ArrayList<RareFind>();
        results.addAll(more, (apgcode, soup) -> {
            keep(batch, soup);
            if (Rarity.isRare(context.spec(), apgcode, results.count(apgcode), soups)) {
                var id = new SoupId(range.root(), soup);
                rare.add(new RareFind(apgcode, id, CensusData.seed(id, runs(id))));
            }
        });
        more.unresolved().forEach(soup -> keep(batch, soup));
        List<SoupResults.Candidate> candidates = results.takeCandidates();
        candidates.forEach(candidate -> keep(batch, candidate.soup()));
        longestLived.add(candidates, soups > range.count() / 2);
        rare.sort(Comparator.comparing(RareFind::soup));
        rare.forEach(finds);
    }

    private void keep(SoupBatch batch, long soup) {
        if (layout == null) {
            givenSoups.put(soup, batch.soup(soup));
        }
    }

    private Optional<String> runs(SoupId soup) {
        return Optional.ofNullable(givenSoups.get(soup.number())).map(cells -> SoupText.runs(cells, context.spec()));
    }

    CensusData data() {
        Map<String, Long> counts = results.counts();
        var samples = new HashMap<String, List<SoupId>>();
        counts.keySet().forEach(apgcode -> samples.put(apgcode, ids(results.samples(apgcode))));
        List<SoupId> unresolved = ids(results.unresolved());
        Map<SoupId, Long> lifespans = longestLived.longest();
        var given = new HashMap<SoupId, String>();
        if (!givenSoups.isEmpty()) {
            CensusData.listed(samples, unresolved, lifespans)
                    .forEach(soup -> given.put(soup, runs(soup).orElseThrow()));
        }
        SoupRanges ranges = SoupRanges.of(List.of(new SoupRange(range.root(), range.first(), soups)));
        return new CensusData(
                context.spec(), symmetry, ranges, new SoupRanges(), counts, samples, unresolved, lifespans, given);
    }

    private List<SoupId> ids(List<Long> numbers) {
        return numbers.stream().map(number -> new SoupId(range.root(), number)).toList();
    }
}
