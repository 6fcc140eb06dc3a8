package dev.lockstep.life.kernel.x86;

/**
 * The general registers that kernels use. A function's arguments arrive in RDI, RSI, RDX, RCX and R8, and it may change all of
 * these registers but RSP and RBP.
 */
enum Register {
    RAX(0),
    RCX(1),
    RDX(2),
    RSP(4),
    RBP(5),
    RSI(6),
    RDI(7),
    R8(8),
    R9(9),
    R10(10),
    R11(11);

    /** Its number in an instruction. */
    final int code;

    Register(int code) {
        this.code = code;
    }

    Address plus(int bytes) {
        return new Address(this, null, bytes);
    }

    Address plus(Register index, int bytes) {
        return new Address(this, index, bytes);
    }
}
