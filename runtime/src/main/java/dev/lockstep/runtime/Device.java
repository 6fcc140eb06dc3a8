package dev.lockstep.runtime;

import java.util.Locale;

/** The device on which a job runs. The choice changes how long a job takes, and never its result. */
public sealed interface Device {
    /** Uses a GPU if there is one and the job is large enough to be worth its start-up time, and otherwise the CPU. */
    Device AUTO = new Auto();

    /** The processor's cores. */
    Device CPU = new Cpu();

    /** The first NVIDIA GPU. */
    Device GPU = new Gpu(0);

    /**
     * Reads {@code auto}, {@code cpu}, {@code gpu} or {@code gpu:N}, in any letter case.
     *
     * @throws IllegalArgumentException for any other text
     */
    static Device parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (name.matches("gpu:[0-9]{1,4}")) {
            return new Gpu(Integer.parseInt(name.substring("gpu:".length())));
        }
        return switch (name) {
            case "auto" -> AUTO;
            case "cpu" -> CPU;
            case "gpu" -> GPU;
            default ->
                throw new IllegalArgumentException("'" + text + "' is not a device: use auto, cpu, gpu or gpu:N");
        };
    }

    /** See {@link #AUTO}. */
    record Auto() implements Device {
        @Override
        public String toString() {
            return "auto";
        }
    }

    /** See {@link #CPU}. */
    record Cpu() implements Device {
        @Override
        public String toString() {
            return "cpu";
        }
    }

    /** An NVIDIA GPU, numbered from 0 as the CUDA driver numbers them. */
    record Gpu(int index) implements Device {
        public Gpu {
            if (index < 0) {
                throw new IllegalArgumentException("GPUs are numbered from 0, not from " + index);
            }
        }

        @Override
        public String toString() {
            return index == 0 ? "gpu" : "gpu:" + index;
        }
    }
}
