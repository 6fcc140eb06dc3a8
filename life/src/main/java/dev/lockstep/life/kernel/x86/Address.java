package dev.lockstep.life.kernel.x86;

import org.jspecify.annotations.Nullable;

/** A place in memory: the sum of one or two registers and a number of bytes. */
record Address(Register base, @Nullable Register index, int bytes) {
    Address plus(int more) {
        return new Address(base, index, bytes + more);
    }
}
