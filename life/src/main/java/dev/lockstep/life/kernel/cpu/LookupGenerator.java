package dev.lockstep.life.kernel.cpu;

import static java.lang.constant.ConstantDescs.BSM_CLASS_DATA;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;

import dev.lockstep.life.kernel.lookup.LookupTable;
import dev.lockstep.life.rule.Offset;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Arrays;
import java.util.List;

/**
 * Writes the walk through a {@link LookupTable} as a {@link CellLookup}. The generated method has no loop, and the table is a
 * constant in it. It takes its eight cells through the stages side by side, so that their loads overlap.
 *
 * <p>A stage's keys are made four at a time, in the 16-bit fields of a {@code long}: one for the cells in even bytes, and one
 * for those in odd bytes.
 */
final class LookupGenerator {
    static final int MAX_KEY_BITS = Short.SIZE;

    private static final int CELLS = 1;
    private static final int AT = 2;
    private static final int CELLS_PER_LONG = Long.BYTES;
    private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

    private final CodeBuilder code;
    private final int planes;

    // These are the numbers of local variables.
    private final int input;
    private final int[] keys = new int[2];
    private final int[] values = new int[CELLS_PER_LONG];

    private LookupGenerator(CodeBuilder code, int planes) {
        this.code = code;
        this.planes = planes;
        input = code.allocateLocal(TypeKind.LONG);
        Arrays.setAll(keys, _ -> code.allocateLocal(TypeKind.LONG));
        Arrays.setAll(values, _ -> code.allocateLocal(TypeKind.INT));
    }

    static CellLookup generate(LookupTable table) {
        return GeneratedClasses.implement(
                CellLookup.class,
                Long.SIZE,
                "next",
                MethodTypeDesc.of(CD_long, CD_long.arrayType(), CD_int),
                table.entries(),
                code -> new LookupGenerator(code, table.planes()).walk(table.stages()));
    }

    private void walk(List<List<Offset>> stages) {
        var entries = DynamicConstantDesc.ofNamed(BSM_CLASS_DATA, DEFAULT_NAME, CD_int.arrayType());
        for (int value : values) {
            code.iconst_0().istore(value);
        }
        for (List<Offset> stage : stages) {
            makeKeys(stage);
            for (int cell = 0; cell < CELLS_PER_LONG; cell++) {
                code.ldc(entries).lload(keys[cell % 2]).loadConstant(cell / 2 * Short.SIZE);
                code.lushr().l2i().i2c().iload(values[cell]).iadd().iaload().istore(values[cell]);
            }
        }
        code.lconst_0();
        for (int cell = 0; cell < CELLS_PER_LONG; cell++) {
            code.iload(values[cell]).i2l().loadConstant(cell * Byte.SIZE).lshl().lor();
        }
        code.lreturn();
    }

    private void makeKeys(List<Offset> stage) {
        for (int key : keys) {
            code.lconst_0().lstore(key);
        }
        for (Offset offset : stage) {
            loadNeighbours(offset);
            code.lstore(input);
            for (int parity = 0; parity < 2; parity++) {
                code.lload(keys[parity]).loadConstant(planes).lshl();
                code.lload(input).loadConstant(parity * Byte.SIZE).lushr();
                code.loadConstant(EVEN_BYTES).land().lor().lstore(keys[parity]);
            }
        }
    }

    /** Pushes the eight cells that lie at an offset from those that are being stepped. */
    private void loadNeighbours(Offset offset) {
        int row = offset.dy() * CellLookup.PITCH;
        if (offset.dx() == 0) {
            load(row);
            return;
        }
        int left = row + Math.min(0, offset.dx());
        int dropped = Math.floorMod(offset.dx() * Byte.SIZE, Long.SIZE);
        load(left).loadConstant(dropped).lushr();
        load(left + 1).loadConstant(Long.SIZE - dropped).lshl().lor();
    }

    private CodeBuilder load(int distance) {
        return code.aload(CELLS).iload(AT).loadConstant(distance).iadd().laload();
    }
}
