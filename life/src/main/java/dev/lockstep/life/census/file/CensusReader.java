package dev.lockstep.life.census.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.SoupId;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.soup.SoupSymmetry;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import java.io.IOException;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads a census file as {@link CensusWriter} writes it, or one of version 1. It refuses a file that is cut short or contradicts itself. */
public final class CensusReader {
    private static final int MAX_QUOTE_LENGTH = 60;

    private static final Pattern OBJECT = Pattern.compile(
            "(x[spq]|yl)[0-9]+_[0-9a-z_]+|ov_[spq][0-9]+|zz_[A-Z]+|PATHOLOGICAL|(methuselah|messless|megasized)_[0-9]+[hk]");

    /** Version 1 named growth by its period and gain alone. Under Life, these two can only be the switch engines. */
    private static final Map<String, String> SWITCH_ENGINES = Map.of(
            "yl144_16", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
            "yl384_59", "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326");

    private final TextInput input;
    private final SoupRanges version1Ranges = new SoupRanges();
    private final Map<SoupId, String> givenSoups = new HashMap<>();
    private Map<String, String> renamed = Map.of();
    private final SoupRanges soupRanges = new SoupRanges();
    private final Map<String, Long> counts = new HashMap<>();
    private final Map<String, List<SoupId>> samples = new HashMap<>();
    private final Set<SoupId> unresolved = new HashSet<>();
    private final Map<SoupId, Long> lifespans = new HashMap<>();

    private CensusReader(TextInput input) {
        this.input = input;
    }

    public static CensusData read(TextInput input) throws IOException {
        try {
            return new CensusReader(input).read();
        } catch (IllegalArgumentException e) {
            throw input.error(String.valueOf(e.getMessage()));
        }
    }

    private CensusData read() throws IOException {
        List<String> head = nextLine();
        if (head.size() != 2 || !head.getFirst().equals(CensusWriter.MAGIC)) {
            throw input.error("this is not a census file, which starts with '" + CensusWriter.MAGIC + "'");
        }
        long version = number(head.get(1));
        if (version < 1 || version > CensusWriter.VERSION) {
            throw input.error("the census file has version " + head.get(1) + ", and this Lockstep reads versions 1 to "
                    + CensusWriter.VERSION + ": use a newer one");
        }
        RuleSpec rule = RuleParser.parse(setting("rule"));
        SoupSymmetry symmetry = SoupSymmetry.parse(setting("symmetry"));
        renamed = version == 1 && rule.isPlainLife() ? SWITCH_ENGINES : Map.of();
        for (List<String> words = line(); !words.equals(List.of("end")); words = line()) {
            entry(words);
        }
        if (!nextLine().isEmpty()) {
            throw input.error("there is more after the census's 'end': files cannot be joined, only merged");
        }
        input.finish();
        if (symmetry.isStdin()) {
            for (SoupId soup : CensusData.listed(samples, unresolved, lifespans)) {
                if (!givenSoups.getOrDefault(soup, "").endsWith("!")) {
                    throw input.error("the cells of soup " + quote(soup.seed()) + " are missing or cut short");
                }
            }
        }
        return new CensusData(
                rule,
                symmetry,
                soupRanges,
                version == 1 ? soupRanges : version1Ranges,
                counts,
                samples,
                List.copyOf(unresolved),
                lifespans,
                givenSoups);
    }

    /** The words of the next line that is not blank, or an empty list at the end of the file. */
    private List<String> nextLine() throws IOException {
        while (input.nextLine()) {
            String text = input.text().strip();
            if (!text.isEmpty()) {
                return List.of(text.split("\\s+", -1));
            }
        }
        return List.of();
    }

    private List<String> line() throws IOException {
        List<String> words = nextLine();
        if (words.isEmpty()) {
            throw input.error("the census file is cut short: its last line is not 'end'");
        }
        return words;
    }

    private String setting(String name) throws IOException {
        List<String> words = line();
        if (words.size() != 2 || !words.getFirst().equals(name)) {
            throw input.error("expected '" + name + "' and its value");
        }
        return words.get(1);
    }

    private void entry(List<String> words) throws IOException {
        String kind = words.getFirst();
        boolean fresh = true;
        if (kind.equals("soups") && words.size() == 3) {
            SoupId first = soup(words.get(1));
            soupRanges.add(new SoupRange(first.root(), first.number(), number(words.get(2))));
        } else if (kind.equals("version-1-soups") && words.size() == 3) {
            SoupId first = soup(words.get(1));
            var range = new SoupRange(first.root(), first.number(), number(words.get(2)));
            if (!soupRanges.missing(range).isEmpty()) {
                throw input.error(range + " are not all among the soups of the census");
            }
            version1Ranges.add(range);
        } else if (kind.equals("cells") && words.size() == 3 && words.get(2).matches("[0-9bo.A-Xp-y$]*!?")) {
            givenSoups.merge(counted(words.get(1)), words.get(2), String::concat);
        } else if (kind.equals("object") && words.size() > 3) {
            fresh = object(
                    renamed.getOrDefault(words.get(1), words.get(1)),
                    number(words.get(2)),
                    words.subList(3, words.size()));
        } else if (kind.equals("lifespan") && words.size() == 3) {
            fresh = lifespans.put(counted(words.get(1)), number(words.get(2))) == null;
        } else if (kind.equals("unresolved") && words.size() == 2) {
            fresh = unresolved.add(counted(words.get(1)));
        } else {
            throw input.error(quote(String.join(" ", words)) + " is not a whole line of a census file");
        }
        if (!fresh) {
            throw input.error(quote(words.get(1)) + " is listed twice");
        }
    }

    private boolean object(String apgcode, long count, List<String> words) throws IOException {
        if (!OBJECT.matcher(apgcode).matches()) {
            throw input.error(quote(apgcode) + " is not an apgcode");
        }
        var soups = new TreeSet<SoupId>();
        for (String word : words) {
            soups.add(counted(word));
        }
        if (count < soups.size()) {
            throw input.error(quote(apgcode) + " has more samples than its count");
        }
        samples.put(apgcode, List.copyOf(soups));
        return counts.put(apgcode, count) == null;
    }

    /** Parses a soup that must be in one of the ranges read so far. */
    private SoupId counted(String word) throws IOException {
        SoupId soup = soup(word);
        if (!soupRanges.contains(soup)) {
            throw input.error(quote(word) + " is not among the soups of the census");
        }
        return soup;
    }

    private SoupId soup(String word) throws IOException {
        int colon = word.indexOf(':');
        if (colon < 0 || word.matches(".*%(?!\\p{XDigit}{2}).*")) {
            throw input.error(quote(word) + " is not a soup, which is written root:number");
        }
        return new SoupId(
                URLDecoder.decode(word.substring(0, colon), UTF_8).intern(), number(word.substring(colon + 1)));
    }

    private long number(String word) throws IOException {
        if (!word.matches("[0-9]{1,19}") || new BigInteger(word).bitLength() >= Long.SIZE) {
            throw input.error(quote(word) + " is not a whole number below 2^63");
        }
        return Long.parseLong(word);
    }

    private static String quote(String text) {
        return "'" + (text.length() > MAX_QUOTE_LENGTH ? text.substring(0, MAX_QUOTE_LENGTH) + "..." : text) + "'";
    }
}
