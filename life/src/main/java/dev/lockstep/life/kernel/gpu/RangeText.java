package dev.lockstep.life.kernel.gpu;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.lockstep.life.kernel.count.BitAdder;
import dev.lockstep.life.kernel.count.BitCircuit;
import dev.lockstep.life.kernel.count.SumField;
import dev.lockstep.life.kernel.count.SumField.Term;
import dev.lockstep.life.kernel.count.SumPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes the fields of a {@link SumPlan} as the structs that {@code range.cu} describes. */
final class RangeText {
    /** A thread of one word adds more terms than this in loops, which read their offsets from a table. */
    private static final int MAX_UNROLLED_TERMS = 160;

    private static final int TERMS_PER_ITERATION = 16;

    /** The words that one instruction loads for a thread of several. */
    private static final int PIECE_WORDS = 4;

    private final SumPlan plan;
    private final int words;
    private final StringBuilder text = new StringBuilder();

    private RangeText(SumPlan plan, int words) {
        this.plan = plan;
        this.words = words;
    }

    /** Declares the stored fields with their kernels, and {@code LastField}. A thread steps this many words. */
    static String of(SumPlan plan, int words) {
        var writer = new RangeText(plan, words);
        for (int field = 1; field < plan.fields().size(); field++) {
            writer.writeField(field);
        }
        return writer.text.toString();
    }

    /** The name of the kernel that computes a stored field. */
    static String kernelName(int field) {
        return "field" + field;
    }

    /** Whether a thread of one word adds a field's terms in loops, which takes about three times as long for each. */
    static boolean hasLoops(SumField field) {
        return field.binaryTerms().size() > MAX_UNROLLED_TERMS;
    }

    /** The terms by which a sum differs from the same sum for the cell on the left. */
    static List<Term> slide(List<Term> terms) {
        var weights = new LinkedHashMap<Term, Integer>();
        for (Term term : terms) {
            weights.merge(new Term(term.field(), term.dx(), term.dy(), 0), term.weight(), Integer::sum);
            weights.merge(new Term(term.field(), term.dx() - 1, term.dy(), 0), -term.weight(), Integer::sum);
        }
        var changes = new ArrayList<Term>();
        weights.forEach((at, weight) -> changes.add(new Term(at.field(), at.dx(), at.dy(), weight)));
        changes.removeIf(term -> term.weight() == 0);
        return changes;
    }

    /** The planes of the sum of the last field's terms, in two's complement. More than the field's own are of no use. */
    static int changePlanes(SumPlan plan) {
        long min = 0;
        long max = 0;
        for (Term term : plan.last().terms()) {
            long most = term.weight() * ((1L << plan.fields().get(term.field()).planes()) - 1);
            min += Math.min(0, most);
            max += Math.max(0, most);
        }
        return Math.min(plan.last().planes(), SumField.signedPlanes(min, max));
    }

    private void writeField(int index) {
        SumField field = plan.fields().get(index);
        boolean last = index == plan.fields().size() - 1;
        var unrolled = new ArrayList<>(field.binaryTerms());
        List<Term> looped = words == 1 && hasLoops(field) ? takeLoops(unrolled) : List.of();
        if (!looped.isEmpty()) {
            text.append(looped.stream()
                    .map(term -> "{" + term.dx() + "," + term.dy() + "}")
                    .collect(joining(",", "__device__ const TermOffset OFFSETS" + index + "[] = {", "};\n")));
        }
        text.append("struct " + (last ? "LastField" : "Field" + index) + " {\n")
                .append("static constexpr int BITS = " + field.planes() + ", FIRST_PLANE = " + firstPlane(index)
                        + ";\n")
                .append("template <class Reader>\nDEVICE static void add(const Reader& in, Word (*sums)[BITS]) {\n");
        if (!field.isRunning()) {
            text.append("UNROLLED(j, WORDS) UNROLLED(plane, BITS) sums[j][plane] = 0;\n");
        }
        writeLoops(index, looped);
        if (words == 1) {
            writeOneWord(field, unrolled);
        } else {
            writeWords(field);
        }
        text.append("}\n};\n");
        if (!last) {
            text.append("extern \"C\" __global__ void __launch_bounds__(THREADS) " + kernelName(index))
                    .append("(Word* cells, i64 pitch, i64 planeWords, int rows, i64 stride) {\n")
                    .append("storeField<Field" + index + ">(cells, pitch, planeWords, rows, stride);\n}\n");
        }
    }

    /** Takes whole iterations of terms with one weight out of a list. */
    private static List<Term> takeLoops(List<Term> terms) {
        Map<Term, List<Term>> alike = terms.stream()
                .collect(groupingBy(term -> new Term(term.field(), 0, 0, term.weight()), LinkedHashMap::new, toList()));
        terms.clear();
        var looped = new ArrayList<Term>();
        alike.forEach((kind, list) -> {
            int count = kind.field() == SumPlan.CELLS ? list.size() - list.size() % TERMS_PER_ITERATION : 0;
            looped.addAll(list.subList(0, count));
            terms.addAll(list.subList(count, list.size()));
        });
        return looped;
    }

    private void writeLoops(int index, List<Term> looped) {
        int planes = plan.fields().get(index).planes();
        for (int from = 0, to = 0; from < looped.size(); from = to) {
            int weight = looped.get(from).weight();
            while (to < looped.size() && looped.get(to).weight() == weight) {
                to++;
            }
            var circuit = new BitCircuit<String>();
            var adder = new BitAdder(circuit, planes).add(GateText.inputs(circuit, "sums[0]", planes), false, 1);
            for (int j = 0; j < TERMS_PER_ITERATION; j++) {
                String offset = "OFFSETS" + index + "[i + " + j + "]";
                adder.add(load(circuit, SumPlan.CELLS, offset + ".dx", offset + ".dy"), false, weight);
            }
            text.append("#pragma unroll 1\n")
                    .append("for (int i = " + from + "; i < " + to + "; i += " + TERMS_PER_ITERATION + ") {\n")
                    .append(GateText.of(circuit, adder.sum(), plane -> "sums[0][" + plane + "]"))
                    .append("}\n");
        }
    }

    private void writeOneWord(SumField field, List<Term> terms) {
        var circuit = new BitCircuit<String>();
        var adder = new BitAdder(circuit, field.planes());
        for (Term term : terms) {
            int[] planes = load(circuit, term.field(), Integer.toString(term.dx()), Integer.toString(term.dy()));
            adder.add(planes, plan.fields().get(term.field()).signed(), term.weight());
        }
        adder.add(GateText.inputs(circuit, "sums[0]", field.planes()), false, 1);
        text.append(GateText.of(circuit, adder.sum(), plane -> "sums[0][" + plane + "]"));
    }

    /** Adds the terms for the first word, and slides that sum along to the others where that takes fewer terms. */
    private void writeWords(SumField field) {
        var circuit = new BitCircuit<String>();
        var pieces = new LinkedHashMap<String, String>();
        int planes = field.planes();
        int changePlanes = changePlanes(plan);
        List<Term> slide = slide(field.terms());
        int[] outputs = new int[words * planes];
        int[] change = {};
        for (int word = 0; word < words; word++) {
            boolean slides =
                    word > 0 && slide.size() + changePlanes < field.terms().size();
            var adder = new BitAdder(circuit, changePlanes).add(slides ? change : new int[0], false, 1);
            for (Term term : slides ? slide : field.terms()) {
                adder.add(loadFromPieces(circuit, pieces, term.dx() + word, term.dy()), false, term.weight());
            }
            change = adder.sum();
            int[] sum = new BitAdder(circuit, planes)
                    .add(GateText.inputs(circuit, "sums[" + word + "]", planes), false, 1)
                    .add(change, changePlanes < planes, 1)
                    .sum();
            System.arraycopy(sum, 0, outputs, word * planes, planes);
        }
        pieces.forEach((load, name) -> text.append("const Piece " + name + " = " + load + ";\n"));
        text.append(GateText.of(circuit, outputs, i -> "sums[" + i / planes + "][" + i % planes + "]"));
    }

    private int[] loadFromPieces(BitCircuit<String> circuit, Map<String, String> pieces, int dx, int dy) {
        int within = Math.floorMod(dx, PIECE_WORDS);
        int[] planes = new int[plan.fields().get(SumPlan.CELLS).planes()];
        Arrays.setAll(planes, plane -> {
            String load = "in.cells(" + (dx - within) + ", " + dy + ", " + plane + ")";
            return circuit.input(pieces.computeIfAbsent(load, _ -> "p" + pieces.size()) + ".word[" + within + "]");
        });
        return planes;
    }

    private int[] load(BitCircuit<String> circuit, int field, String dx, String dy) {
        return IntStream.range(0, plan.fields().get(field).planes())
                .map(plane -> circuit.input(
                        field == SumPlan.CELLS
                                ? "in.cells(" + dx + ", " + dy + ", " + plane + ").word[0]"
                                : "in.field(" + dx + ", " + (firstPlane(field) + plane) + ")"))
                .toArray();
    }

    private int firstPlane(int field) {
        return plan.fields().subList(0, field).stream()
                .mapToInt(SumField::planes)
                .sum();
    }
}
