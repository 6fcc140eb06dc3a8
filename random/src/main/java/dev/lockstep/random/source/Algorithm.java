package dev.lockstep.random.source;

import dev.lockstep.random.cuda.CudaHeader;
import dev.lockstep.random.mwc.MwcState;
import dev.lockstep.random.warp.WarpParameters;

/** The implementation of a {@link dev.lockstep.random.Generator}. */
public sealed interface Algorithm {
    String name();

    int stateBits();

    /** A lower bound on the period of a stream, as an expression. */
    String period();

    /** The 32-bit registers that a thread holds between calls. */
    int registers();

    RowSource open(long seed, long stream);

    String cudaHeader();

    /** A warp generator, whose set has full period. */
    record Warp(String name, WarpParameters set) implements Algorithm {
        /**
         * The registers needed apart from the state's words: the counter, its increment, the rotation, the mask and the
         * source lane.
         */
        private static final int OTHER_REGISTERS = 5;

        @Override
        public int stateBits() {
            return set.stateBits();
        }

        @Override
        public String period() {
            return "2^" + set.stateBits() + "-1";
        }

        @Override
        public int registers() {
            return set.depth() + OTHER_REGISTERS;
        }

        @Override
        public RowSource open(long seed, long stream) {
            return new WarpSource(this, seed, stream);
        }

        @Override
        public String cudaHeader() {
            return CudaHeader.warp(name, set);
        }
    }

    /** The multiply-with-carry generator for one thread. */
    record Mwc() implements Algorithm {
        @Override
        public String name() {
            return "mwc160";
        }

        @Override
        public int stateBits() {
            return 160;
        }

        @Override
        public String period() {
            return "2^158";
        }

        /** The carry is held in two parts. */
        @Override
        public int registers() {
            return 6;
        }

        @Override
        public RowSource open(long seed, long stream) {
            return new MwcSource(MwcState.start(seed, stream));
        }

        @Override
        public String cudaHeader() {
            return CudaHeader.mwc();
        }
    }

    /** Philox4x32-10, with the seed as its key, and the position and the stream as its counter. */
    record Philox() implements Algorithm {
        @Override
        public String name() {
            return "philox";
        }

        @Override
        public int stateBits() {
            return 128;
        }

        @Override
        public String period() {
            return "2^66";
        }

        /** The key takes two registers, and the counter takes four. */
        @Override
        public int registers() {
            return 6;
        }

        @Override
        public RowSource open(long seed, long stream) {
            return new PhiloxSource(seed, stream, 0);
        }

        @Override
        public String cudaHeader() {
            return CudaHeader.philox();
        }
    }
}
