package dev.lockstep.life.kernel.x86;

import static dev.lockstep.life.kernel.x86.Register.RAX;
import static dev.lockstep.life.kernel.x86.Register.RBP;
import static dev.lockstep.life.kernel.x86.Register.RDX;
import static dev.lockstep.life.kernel.x86.Register.RSP;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Encodes the instructions of one function, as volume 2 of Intel's Software Developer's Manual specifies. Operands are in
 * Intel's order, with the target first. General registers are used as 64 bits, and vector registers are given by number.
 */
final class Assembler {
    static final int CACHE_LINE = 64;

    /** The JVM guarantees native code about 80 KiB of stack. */
    private static final int MAX_FRAME_BYTES = 64 << 10;

    /** The ModRM byte's mode for two registers. */
    private static final int DIRECT = 0xC0;

    /** The target of jumps. */
    static final class Label {
        private int position = -1;
    }

    /** A jump, whose distance is the four bytes before {@code end}. */
    private record Jump(int end, Label target) {}

    final Avx avx;
    private final List<Jump> jumps = new ArrayList<>();
    private final int frameSizePosition;
    private byte[] code = new byte[4096];
    private int size;
    private int frameBytes;

    /** Starts a function, whose stack frame is aligned to a cache line. */
    Assembler(Avx avx) {
        this.avx = avx;
        emit(0x50 + RBP.code); // PUSH
        move(RBP, RSP);
        immediate(5, RSP, 0); // SUB, of a size that is known only at the end
        frameSizePosition = size - Integer.BYTES;
        and(RSP, -CACHE_LINE);
    }

    /** Ends the function, which returns RAX, and gives its code. */
    byte[] finish() {
        emit(0xC5, 0xF8, 0x77); // VZEROUPPER
        emit(0xC9, 0xC3); // LEAVE, RET
        if (frameBytes > MAX_FRAME_BYTES) {
            throw new IllegalStateException("a kernel needs " + frameBytes + " bytes of stack");
        }
        setInt(frameSizePosition, frameBytes);
        for (Jump jump : jumps) {
            setInt(jump.end - Integer.BYTES, jump.target.position - jump.end);
        }
        return Arrays.copyOf(code, size);
    }

    /** Reserves room for some vectors in the stack frame. */
    Address allocate(int vectors) {
        Address first = RSP.plus(frameBytes);
        frameBytes += vectors * avx.bytes();
        return first;
    }

    void move(Register to, Register from) {
        general(0x8B, to.code, from);
    }

    void load(Register to, Address from) {
        general(0x8B, to.code, from);
    }

    void store(Address to, Register from) {
        general(0x89, from.code, to);
    }

    /** LEA. */
    void loadAddress(Register to, Address address) {
        general(0x8D, to.code, address);
    }

    void set(Register to, int value) {
        general(0xC7, 0, to);
        emitInt(value);
    }

    /** Adds a constant, and sets the flags from the sum. */
    void add(Register to, int value) {
        immediate(0, to, value);
    }

    void and(Register to, int mask) {
        immediate(4, to, mask);
    }

    void compare(Register register, int value) {
        immediate(7, register, value);
    }

    /** Sets a register to a constant times the number at an address. */
    void multiply(Register to, Address value, int factor) {
        general(0x69, to.code, value);
        emitInt(factor);
    }

    /** PREFETCHT0. */
    void prefetch(Address address) {
        emit(0x40 | highBits(0, address), 0x0F, 0x18);
        memory(1, address, 1);
    }

    /** Puts a label at the next instruction. */
    Label bind(Label label) {
        label.position = size;
        return label;
    }

    void jump(Label target) {
        emit(0xE9);
        distanceTo(target);
    }

    void jumpIfZero(Label target) {
        emit(0x0F, 0x84);
        distanceTo(target);
    }

    void jumpIfNotZero(Label target) {
        emit(0x0F, 0x85);
        distanceTo(target);
    }

    /** A vector instruction on registers. A shift has only the operand {@code b}. */
    void vector(VectorOp op, int to, int a, int b, int immediate) {
        int register = op.extension >= 0 ? op.extension : to;
        vectorPrefix(op, register, op.extension >= 0 ? to : a, (register >> 3 & 1) << 2 | b >> 3);
        emit(DIRECT | (register & 7) << 3 | (b & 7));
        if (op.hasImmediate()) {
            emit(immediate);
        }
    }

    /** Loads or stores a vector, at any alignment. */
    void vector(VectorOp op, int register, Address address) {
        vectorPrefix(op, register, 0, highBits(register, address));
        memory(register, address, avx == Avx.AVX512 ? avx.bytes() : 1);
    }

    /** Sets each bit of RAX to whether one of 64 bytes in the stack frame is not 0. It changes RDX and two vector registers. */
    void testBytes(Address bytes) {
        emit(0xC5, 0xFD, 0xEF, 0xC0); // VPXOR YMM0, YMM0, YMM0
        for (Register half : List.of(RAX, RDX)) {
            emit(0xC5, 0xFD, 0x74); // VPCMPEQB YMM1, YMM0
            memory(1, bytes.plus(half == RAX ? 0 : Avx.AVX2.bytes()), 1);
            emit(0xC5, 0xFD, 0xD7, DIRECT | half.code << 3 | 1); // VPMOVMSKB from YMM1
        }
        general(0xC1, 4, RDX); // SHL
        emit(Integer.SIZE);
        general(0x0B, RAX.code, RDX); // OR
        general(0xF7, 2, RAX); // NOT
    }

    /** Emits the opcode with its prefix: EVEX for AVX-512, and else VEX. Both hold register bits inverted. */
    private void vectorPrefix(VectorOp op, int register, int second, int highBits) {
        int first = (~highBits & 7) << 5 | op.map;
        int middle = (~second & 15) << 3 | 4 | op.prefix;
        if (avx == Avx.AVX512) {
            emit(0x62, first | (~register & 16), 0x80 | middle, 0x40 | (~second & 16) >> 1);
        } else {
            emit(0xC4, first, (op.needsWideBit() ? 0x80 : 0) | middle);
        }
        emit(op.opcode);
    }

    /** The instructions with opcode 81, which differ by an extension. */
    private void immediate(int extension, Register register, int value) {
        general(0x81, extension, register);
        emitInt(value);
    }

    private void general(int opcode, int register, Register other) {
        emit(0x48 | (register >> 3) << 2 | other.code >> 3, opcode, DIRECT | (register & 7) << 3 | (other.code & 7));
    }

    private void general(int opcode, int register, Address address) {
        emit(0x48 | highBits(register, address), opcode);
        memory(register, address, 1);
    }

    /** The bits R, X and B of a prefix, which are the fourth bits of the register, the index and the base. */
    private static int highBits(int register, Address address) {
        Register index = address.index();
        return (register >> 3 & 1) << 2 | (index == null ? 0 : index.code >> 3) << 1 | address.base().code >> 3;
    }

    /** Emits the ModRM and SIB bytes and the displacement. A displacement of one byte counts in the given unit. */
    private void memory(int register, Address address, int unit) {
        int units = address.bytes() / unit;
        boolean isShort = units * unit == address.bytes() && units == (byte) units;
        Register index = address.index();
        // RSP as the index means that there is none.
        emit(
                (isShort ? 0x44 : 0x84) | (register & 7) << 3,
                ((index == null ? RSP : index).code & 7) << 3 | (address.base().code & 7));
        if (isShort) {
            emit(units);
        } else {
            emitInt(address.bytes());
        }
    }

    private void distanceTo(Label target) {
        emitInt(0);
        jumps.add(new Jump(size, target));
    }

    private void emitInt(int value) {
        emit(0, 0, 0, 0);
        setInt(size - Integer.BYTES, value);
    }

    private void setInt(int position, int value) {
        for (int i = 0; i < Integer.BYTES; i++) {
            code[position + i] = (byte) (value >> (i * Byte.SIZE));
        }
    }

    private void emit(int... bytes) {
        if (size + bytes.length > code.length) {
            code = Arrays.copyOf(code, 2 * code.length);
        }
        for (int value : bytes) {
            code[size++] = (byte) value;
        }
    }
}
