package dev.lockstep.life.kernel.x86;

/** The vector instructions that kernels use, with their encodings. All work on lanes of 64 bits. */
enum VectorOp {
    LOAD(VectorOp.MAP_0F, VectorOp.PREFIX_F3, 0x6F),
    STORE(VectorOp.MAP_0F, VectorOp.PREFIX_F3, 0x7F),
    AND(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0xDB),
    /** The complement of the first operand, and the second. */
    AND_NOT(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0xDF),
    OR(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0xEB),
    XOR(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0xEF),
    ADD(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0xD4),
    SUBTRACT(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0xFB),
    SHIFT_UP(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0x73, 6),
    SHIFT_DOWN(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0x73, 2),
    /** VPSLLVQ, which shifts each lane of the first operand by the same lane of the second. A shift by 64 gives 0. */
    SHIFT_UP_BY(VectorOp.MAP_0F38, VectorOp.PREFIX_66, 0x47),
    SHIFT_DOWN_BY(VectorOp.MAP_0F38, VectorOp.PREFIX_66, 0x45),
    /** VALIGNQ, which takes consecutive lanes from the second operand followed by the first. AVX-512 only. */
    ALIGN_LANES(VectorOp.MAP_0F3A, VectorOp.PREFIX_66, 0x03),
    /** VPALIGNR, which does the same with bytes, within each pair of lanes. AVX2 only. */
    ALIGN_BYTES(VectorOp.MAP_0F3A, VectorOp.PREFIX_66, 0x0F),
    /** Interleaves the even lanes of two vectors. */
    UNPACK_LOW(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0x6C),
    UNPACK_HIGH(VectorOp.MAP_0F, VectorOp.PREFIX_66, 0x6D),
    /** VPERM2I128, which picks pairs of lanes from two vectors. AVX2 only. */
    PERMUTE_PAIRS(VectorOp.MAP_0F3A, VectorOp.PREFIX_66, 0x46),
    /** VSHUFI64X2, which does the same in AVX-512. */
    SHUFFLE_PAIRS(VectorOp.MAP_0F3A, VectorOp.PREFIX_66, 0x43),
    /** VPTERNLOGQ: any gate of three inputs. Its result replaces the first. AVX-512 only. */
    TERNARY(VectorOp.MAP_0F3A, VectorOp.PREFIX_66, 0x25);

    private static final int MAP_0F = 1;
    private static final int MAP_0F38 = 2;
    private static final int MAP_0F3A = 3;
    private static final int PREFIX_66 = 1;
    private static final int PREFIX_F3 = 2;

    final int map;
    final int prefix;
    final int opcode;

    /** For a shift, the number that takes the place of a register in the encoding. Otherwise -1. */
    final int extension;

    VectorOp(int map, int prefix, int opcode) {
        this(map, prefix, opcode, -1);
    }

    VectorOp(int map, int prefix, int opcode, int extension) {
        this.map = map;
        this.prefix = prefix;
        this.opcode = opcode;
        this.extension = extension;
    }

    /** Whether the bit W chooses lanes of 64 bits in AVX2 too. */
    boolean needsWideBit() {
        return map == MAP_0F38;
    }

    /** Whether the instruction ends with a constant byte. */
    boolean hasImmediate() {
        return map == MAP_0F3A || extension >= 0;
    }
}
