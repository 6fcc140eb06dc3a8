package dev.lockstep.pricing.engine.gpu;

import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.program.Instruction;
import dev.lockstep.pricing.program.Op;
import dev.lockstep.pricing.program.PortableMath;
import dev.lockstep.pricing.program.Program;
import dev.lockstep.random.source.DefaultHeader;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** Translates a program into CUDA source. Neither an option's numbers nor any text from a user becomes part of it. */
public final class PathKernelSource {
    static final int THREADS = 256;

    /**
     * The words of one exact sum: its 32-bit limbs from the lowest up, and then a count of the values that were not
     * finite.
     */
    static final int LIMBS = 20;

    /**
     * A loop of up to this many instructions is unrolled, because counting its iterations would be much of its work.
     */
    private static final int SHORT_LOOP = 40;

    private static final int UNROLL = 32;

    private final Program program;
    private final StringBuilder text = new StringBuilder();
    private final Deque<Integer> loops = new ArrayDeque<>();
    private int draw;

    private PathKernelSource(Program program) {
        this.program = program;
    }

    public static KernelSource of(Program program) {
        return KernelSource.of("simulate.cu", resource("simulate.cu"))
                .withHeader("lockstep_random.cuh", DefaultHeader.TEXT)
                .withHeader("constants.cuh", constants())
                .withHeader("portable.cuh", resource("portable.cuh"))
                .withHeader("sample.cuh", new PathKernelSource(program).function())
                .with("THREADS", THREADS)
                .with("OUTPUTS", program.outputs().size())
                .with("SUMS_PER_OUTPUT", ExactSums.PER_OUTPUT)
                .with("SCALE", ExactSums.SCALE)
                .with("LIMBS", LIMBS);
    }

    private static String resource(String file) {
        return KernelSource.read(PathKernelSource.class.getResourceAsStream(file));
    }

    private static String constants() {
        return String.format(
                Locale.ROOT,
                """
                constexpr int FRACTION_BITS = %d, ROOT_HALF = %d;
                constexpr float LOG2_E = %af, LN_2 = %af, ROUNDER = %af;
                constexpr float E1 = %af, E2 = %af, E3 = %af, E4 = %af, E5 = %af, E6 = %af;
                constexpr float L3 = %af, L5 = %af, L7 = %af, L9 = %af;
                """,
                PortableMath.FRACTION_BITS,
                PortableMath.ROOT_HALF,
                PortableMath.LOG2_E,
                PortableMath.LN_2,
                PortableMath.ROUNDER,
                PortableMath.E1,
                PortableMath.E2,
                PortableMath.E3,
                PortableMath.E4,
                PortableMath.E5,
                PortableMath.E6,
                PortableMath.L3,
                PortableMath.L5,
                PortableMath.L7,
                PortableMath.L9);
    }

    private String function() {
        text.append("""
                __device__ __forceinline__ void sample(lockstep::Generator& random, const lockstep::NormalTable& table,
                        const int* __restrict__ counts, const float* __restrict__ inputs, float* outputs) {
                """);
        for (int at = 0; at < program.code().size(); at++) {
            write(at, program.code().get(at));
        }
        for (int i = 0; i < program.outputs().size(); i++) {
            int output = program.outputs().get(i);
            emit("outputs[" + i + "] = "
                    + (program.antithetic()
                            ? "(" + name(output, 0) + " + " + name(output, 1) + ") * 0.5f"
                            : name(output, 0))
                    + ";");
        }
        return text.append("}\n").toString();
    }

    private void write(int at, Instruction instruction) {
        switch (instruction.op()) {
            case REPEAT -> {
                emit("repeat<" + (isShortLoop(at) ? UNROLL : 1) + ">(counts[" + instruction.a() + "], [&](int iteration"
                        + at + ") {");
                loops.push(at);
            }
            case END -> {
                loops.pop();
                emit("});");
            }
            case DRAW -> {
                draw = at;
                emit("const unsigned word" + at + " = random.word();");
            }
            default -> {
                // The compiler computes only once whatever a path and its antithetic twin have in common.
                for (int path = 0; path < program.paths(); path++) {
                    emit(
                            instruction.op() == Op.WRITE
                                    ? name(instruction.a(), path) + " = " + name(instruction.b(), path) + ";"
                                    : "float " + name(at, path) + " = " + value(at, instruction, path) + ";");
                }
            }
        }
    }

    private String value(int at, Instruction instruction, int path) {
        String a = name(instruction.a(), path);
        String b = name(instruction.b(), path);
        String c = name(instruction.c(), path);
        return switch (instruction.op()) {
            case CONSTANT -> Float.toHexString(Float.intBitsToFloat(instruction.a())) + "f";
            case PARAMETER -> "inputs[" + instruction.a() + "]";
            case SERIES -> "inputs[counts[" + instruction.a() + "] + iteration" + loops.getFirst() + "]";
            case LOOKUP -> "lookup(inputs, counts + " + instruction.b() + ", " + a + ")";
            case VARIABLE, READ -> a;
            case UNIFORM -> path == 0 ? "lockstep::toUniform(word" + draw + ")" : "1 - " + name(at, 0);
            case NORMAL -> path == 0 ? "table.toNormal(word" + draw + ")" : "-" + name(at, 0);
            case ADD -> a + " + " + b;
            case SUBTRACT -> a + " - " + b;
            case MULTIPLY -> a + " * " + b;
            case DIVIDE -> a + " / " + b;
            case FMA -> "fmaf(" + a + ", " + b + ", " + c + ")";
            case SQRT -> "sqrtf(" + a + ")";
            case EXP -> "portableExp(" + a + ")";
            case LOG -> "portableLog(" + a + ")";
            case CHOOSE -> a + " > " + b + " ? " + c + " : " + name(instruction.d(), path);
            case WRITE, REPEAT, END, DRAW -> throw new IllegalStateException(instruction + " has no value on a GPU");
        };
    }

    private boolean isShortLoop(int start) {
        return program.code().stream()
                        .skip(start + 1L)
                        .limit(SHORT_LOOP)
                        .map(Instruction::op)
                        .filter(op -> op == Op.REPEAT || op == Op.END)
                        .findFirst()
                        .orElse(Op.REPEAT)
                == Op.END;
    }

    private static String name(int instruction, int path) {
        return (path == 0 ? "v" : "m") + instruction;
    }

    private void emit(String statement) {
        text.repeat("    ", 1 + loops.size()).append(statement).append('\n');
    }
}
