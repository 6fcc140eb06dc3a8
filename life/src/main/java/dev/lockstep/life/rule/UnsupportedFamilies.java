package dev.lockstep.life.rule;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Recognises families of rules that Lockstep does not support, so that an error can name the family. */
final class UnsupportedFamilies {
    private record Family(String title, String spelling) {}

    /**
     * Matches counts and their marks (B, S, C, G and slashes) in any order. On a triangular grid, X, Y and Z are the
     * counts 10, 11 and 12.
     */
    private static final String COUNTS = "(?=.*[bs/])[-0-9xyzbscg/_]+";

    private static final String STATES = "([/_][cg]?[0-9]+)?";

    private static final List<Family> FAMILIES = List.of(
            new Family("probabilistic rules", "r[0-9]+,.*,p[0-9#,]*"),
            new Family("Margolus (block) rules", "m(s,?d)?[0-9]+([,;_/][0-9]+)+.*|.*margolus.*(?<!emulated)"),
            new Family("partitioned (PCA) rules", "2pca4.*"),
            new Family("triangular rules in B/S notation", COUNTS + "l[eviobr]?" + STATES),
            new Family("hexagonal tripod rules in B/S notation", COUNTS + "ht" + STATES),
            new Family("three-dimensional rules", "3d[0-9,.]*/.*"),
            new Family("cyclic rules", "r[0-9]+/t[0-9]+/c[0-9]+.*"),
            new Family("weighted rules in MCell's notation", "nw-?[0-9]+,nn.*"),
            new Family("BSFKL rules", "b[0-9]*[/_]?s[0-9]*[/_]?f[0-9]*[/_]?k[0-9]*[/_]?l[0-9]*"),
            new Family(
                    "deficient and extended Generations rules",
                    "b([0-9][^/]*)?/?s([0-9/].*)?(d[-0-9p]*|/[0-9]+(-[0-9]+)+)"));

    private UnsupportedFamilies() {}

    /** Returns the name, in the plural, of the family that a rule's spelling belongs to. */
    static Optional<String> of(String rule) {
        return FAMILIES.stream()
                .filter(family -> rule.toLowerCase(Locale.ROOT).matches(family.spelling))
                .map(Family::title)
                .findFirst();
    }
}
