package dev.lockstep.particles.format;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.table.Column;
import dev.lockstep.io.table.TableReader;
import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.state.ParticleColumns;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the CSV columns that hold the position, velocity, id and standard attributes, under Lockstep's titles or those
 * of other tools. It refuses a title that seems meant for one of these but would not be read as it, so that data is
 * never silently ignored.
 */
final class CsvColumnMatcher {
    private static final List<String> STANDARD = Stream.of(
                    Attributes.MOTION, List.of(Attributes.ID), Attributes.STANDARD)
            .flatMap(List::stream)
            .toList();

    /** The titles by which a header row is recognised. */
    static final List<String> KNOWN = Stream.concat(
                    STANDARD.stream(),
                    Stream.of(
                            "points:0",
                            "points_0",
                            "position.x",
                            "position_x",
                            "positions_0",
                            "position_0",
                            "pos_x",
                            "pos.x",
                            "pos_0",
                            "pos[0]",
                            "xu",
                            "rx"))
            .toList();

    private static final String POSITION = "points?|pos|positions?|coords?|coordinates?|r";
    private static final String VELOCITY = "v|u|vel|velo|velocity|velocities|speed";
    private static final String MOMENTUM = "mom|momentum|momenta";
    private static final String MASS = "m|masses|particlemass";
    private static final String ID = "particleidentifier";

    /** Matches a unit in brackets, or a common unit after an underscore. */
    private static final Pattern UNIT =
            Pattern.compile("_?[(\\[].*[a-z].*[)\\]]$|_([kmcu]?m|[kmc]?m_?(per_|/|p)?s|[km]?g|amu|msun|s)$");

    /** Matches a title that suggests a velocity. It is used only for a table in which no velocity was found. */
    private static final Pattern MOVING = Pattern.compile(String.join(
            "|",
            "(.*[^a-z])?([xyz]?vel[xyz]?|velo|speed|momentum|momenta|[uv]_?[xyz])([^a-z].*)?",
            "(v|p_?[xyz]|.*(v|vel)[xz])([^a-z].*)?",
            ".*veloc.*",
            ".*[^a-z][kmcu]?m(/s|ps|_per_s|_?s\\^?_1)[)\\]]?"));

    private final TableReader table;
    private final Map<String, Column> found = new HashMap<>();
    private boolean momenta;

    CsvColumnMatcher(TableReader table) throws ContentException {
        this.table = table;
        for (String name : STANDARD) {
            table.column(name).ifPresent(column -> found.put(name, column));
        }
        findVector(ParticleColumns.X, POSITION, "%su");
        findVector(ParticleColumns.VX, VELOCITY, "d%1$sdt|%1$sdot");
        findUvw();
        if (!hasVelocity()) {
            momenta = findVector(ParticleColumns.VX, MOMENTUM, "p%s");
        }
        findOne(Particle.MASS, MASS);
        findOne(Attributes.ID, ID);
        for (Column column : table.columns()) {
            refuseNearMiss(column);
        }
        for (String axis : Attributes.MOTION.subList(0, ParticleColumns.AXES)) {
            if (!has(axis)) {
                throw error("there is no column " + axis + ": x, y and z are needed");
            }
        }
        if (momenta && !has(Particle.MASS)) {
            throw error(
                    "there are momenta but no masses, so the velocities are unknown: add a column mass, or vx, vy and vz");
        }
    }

    /** Returns the column that holds the value with this standard name. */
    Optional<Column> column(String name) {
        return Optional.ofNullable(found.get(name));
    }

    /** Returns the standard name of the value that a column holds, if it has one. */
    Optional<String> nameOf(Column column) {
        return STANDARD.stream().filter(name -> column.equals(found.get(name))).findFirst();
    }

    /** Returns whether the velocity columns hold momenta, which must be divided by the mass. */
    boolean momenta() {
        return momenta;
    }

    private boolean has(String name) {
        return found.containsKey(name);
    }

    private boolean hasVelocity() {
        return has("vx") || has("vy") || has("vz");
    }

    /** Returns a title's letters and digits in lower case, so "Velocity.X" and "velocity[x]" are both "velocityx". */
    private static String letters(Column column) {
        return column.name().replaceAll("[^\\p{L}0-9]", "");
    }

    private List<Column> matching(String pattern) {
        return table.columns().stream()
                .filter(column ->
                        !found.containsValue(column) && letters(column).matches(pattern))
                .toList();
    }

    /**
     * Finds the three columns of a vector under other tools' titles, and returns whether it found any. It does nothing
     * if all three already have their standard names.
     *
     * @param stems a pattern for the word before or after an axis's letter, or before its number
     * @param others a pattern for more titles, with %s for the axis's letter
     */
    private boolean findVector(int first, String stems, String others) throws ContentException {
        List<String> names = Attributes.MOTION.subList(first, first + ParticleColumns.AXES);
        if (names.stream().allMatch(this::has)) {
            return false;
        }
        String stem = "(" + stems + ")";
        boolean fromZero = !matching(stem + 0).isEmpty();
        boolean fromOne = !matching(stem + 3).isEmpty();
        List<Column> numbered = matching(stem + "[0-3]");
        if (!numbered.isEmpty() && fromZero == fromOne) {
            throw error("cannot tell which axis '" + numbered.getFirst().title() + "' is: name the columns "
                    + String.join(", ", names) + ", or rename it if it is something else");
        }
        boolean any = false;
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
            // LAMMPS calls an unwrapped position xu, so that is never a velocity.
            String letter = Attributes.MOTION.get(axis);
            String titles = stem + "(" + letter + "|" + (fromOne ? axis + 1 : axis) + ")|" + letter + "(?!u$)" + stem
                    + "|" + String.format(Locale.ROOT, others, letter);
            for (Column column : matching(titles)) {
                claim(names.get(axis), column);
                any = true;
            }
        }
        return any;
    }

    /** Finds velocity components titled u, v and w, as in fluid dynamics. */
    private void findUvw() throws ContentException {
        if (!hasVelocity() && matching("[uvw]").size() == ParticleColumns.AXES) {
            for (Column column : matching("[uvw]")) {
                claim(Attributes.MOTION.get(ParticleColumns.VX + "uvw".indexOf(letters(column))), column);
            }
        }
    }

    private void findOne(String name, String titles) throws ContentException {
        for (Column column : has(name) ? List.<Column>of() : matching(titles)) {
            claim(name, column);
        }
    }

    private void claim(String name, Column column) throws ContentException {
        Column earlier = found.putIfAbsent(name, column);
        if (earlier != null) {
            throw error(
                    "'" + earlier.title() + "' and '" + column.title() + "' could both be " + name + ": rename one");
        }
    }

    private void refuseNearMiss(Column column) throws ContentException {
        if (found.containsValue(column)) {
            return;
        }
        String where = "column " + (column.index() + 1) + ": '" + column.title() + "' would not be read as ";
        String bare = UNIT.matcher(column.name()).replaceFirst("").replaceAll("[^\\p{L}0-9]", "");
        String name = bare.matches(MASS) ? Particle.MASS : bare.replaceFirst("^(" + VELOCITY + ")(?=[xyz]$)", "v");
        if (STANDARD.contains(name) && !has(name)) {
            throw error(where + name + ": take the unit out of its title");
        }
        List<Column> flow = matching("[uvw]");
        if (!hasVelocity() && (MOVING.matcher(column.name()).matches() || (flow.size() > 1 && flow.contains(column)))) {
            throw error(
                    where
                            + "a velocity, and the particles would start at rest: give velocities as vx, vy and vz, or rename it");
        }
    }

    private ContentException error(String cause) {
        return new ContentException(table.name(), table.headerLine(), cause);
    }
}
