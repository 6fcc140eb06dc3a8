package dev.lockstep.bench.diagnostics;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.CudaException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Nvrtc;
import dev.lockstep.runtime.cuda.NvrtcFit;
import dev.lockstep.runtime.host.DiskCache;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Programs;
import dev.lockstep.runtime.host.VectorApi;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Checks each part of the machine that Lockstep can use, and says how to get those that are missing. */
public final class MachineCheck {
    private final Function<Remedy, String> wording;

    /** Creates a check whose findings give each remedy in the caller's own words. */
    public MachineCheck(Function<Remedy, String> wording) {
        this.wording = wording;
    }

    /** Runs every check. This starts CUDA and loads NVRTC, if they are there. */
    public List<Finding> run() {
        return List.of(java(), vectors(), cores(), memory(), driver(), gpus(), nvrtc(), cache(), bgolly());
    }

    private static Finding java() {
        String version = Runtime.version().toString();
        String home = System.getProperty("java.home", "");
        return Finding.ok("java", version + " at " + home)
                .with("version", version)
                .with("path", home);
    }

    private static Finding vectors() {
        Finding finding = VectorApi.module().isPresent()
                ? Finding.ok("vectors", VectorApi.bits() + " bits")
                : Finding.problem(
                        "vectors",
                        "the Vector API is not loaded, so the CPU works on 64-bit words",
                        "start Java with --add-modules jdk.incubator.vector");
        return finding.with("bits", VectorApi.bits());
    }

    private static Finding cores() {
        int cores = Runtime.getRuntime().availableProcessors();
        return Finding.ok("cores", cores + " (" + System.getProperty("os.arch") + ")")
                .with("count", cores);
    }

    private static Finding memory() {
        long free = HostMemory.free();
        long heap = Runtime.getRuntime().maxMemory();
        return Finding.ok(
                        "memory",
                        HostMemory.describe(free) + " free; the heap may grow to " + HostMemory.describe(heap))
                .with("free_bytes", free)
                .with("heap_limit_bytes", heap);
    }

    private Finding driver() {
        try {
            String version = cudaVersion(Gpu.driverVersion());
            return Finding.ok("driver", "supports CUDA " + version).with("cuda", version);
        } catch (UnavailableException | CudaException e) {
            return failure("driver", e);
        }
    }

    private Finding gpus() {
        int count;
        try {
            count = Gpu.count();
        } catch (UnavailableException | CudaException e) {
            return Finding.problem("gpus", "none, so everything runs on the CPU", "see the driver's remedy")
                    .with("devices", List.of());
        }
        var lines = new ArrayList<String>();
        var devices = new ArrayList<Map<String, Object>>();
        for (int index = 0; index < count; index++) {
            try {
                Gpu gpu = Gpu.get(index);
                devices.add(facts(gpu));
                lines.add(describe(gpu));
            } catch (UnavailableException | CudaException e) {
                lines.add("gpu:" + index + " cannot be used: "
                        + (e instanceof UnavailableException unavailable
                                ? unavailable.describe(wording)
                                : e.getMessage()));
            }
        }
        String detail = String.join("\n", lines);
        Finding finding = devices.isEmpty()
                ? Finding.problem("gpus", detail, "look in nvidia-smi for programs that hold the GPUs")
                : Finding.ok("gpus", detail);
        return finding.with("devices", devices);
    }

    private static Map<String, Object> facts(Gpu gpu) {
        var facts = new LinkedHashMap<String, Object>();
        facts.put("index", gpu.index());
        facts.put("name", gpu.name());
        facts.put("architecture", "sm_" + gpu.architecture());
        facts.put("multiprocessors", gpu.multiprocessors());
        facts.put("megahertz", gpu.clockMegahertz());
        facts.put("free_bytes", gpu.freeMemory());
        facts.put("total_bytes", gpu.totalMemory());
        return facts;
    }

    private static String describe(Gpu gpu) {
        return "gpu:" + gpu.index() + " " + gpu.name() + ", sm_" + gpu.architecture() + ", " + gpu.multiprocessors()
                + " multiprocessors, " + HostMemory.describe(gpu.freeMemory()) + " free of "
                + HostMemory.describe(gpu.totalMemory());
    }

    private Finding nvrtc() {
        Nvrtc nvrtc;
        try {
            nvrtc = Nvrtc.get();
        } catch (UnavailableException e) {
            return failure("nvrtc", e);
        }
        String version = cudaVersion(nvrtc.version());
        List<Integer> targets = nvrtc.architectures();
        String detail =
                version + " at " + nvrtc.file() + ", for sm_" + targets.getFirst() + " to sm_" + targets.getLast();
        String install = wording.apply(Remedy.INSTALL_NVRTC);
        Finding finding;
        if (!compiles(nvrtc)) {
            finding = Finding.problem(
                    "nvrtc", detail + ", cannot compile", "put nvrtc-builtins beside it, or " + install);
        } else if (nvrtc.fit() == NvrtcFit.NONE) {
            finding = Finding.problem(
                    "nvrtc", detail + ", does not suit this driver and GPU", "update the driver, or " + install);
        } else {
            finding = Finding.ok("nvrtc", detail);
        }
        return finding.with("version", version).with("path", nvrtc.file().toString());
    }

    private static boolean compiles(Nvrtc nvrtc) {
        try {
            KernelSource empty = KernelSource.of("empty.cu", "__global__ void empty() {}");
            return nvrtc.compile(empty, nvrtc.architectures().getFirst()).length > 0;
        } catch (UnavailableException | CudaException e) {
            return false;
        }
    }

    private static Finding cache() {
        Path root = DiskCache.root().toAbsolutePath();
        Finding finding = DiskCache.canWrite(root)
                ? Finding.ok("cache", root.toString())
                : Finding.problem(
                        "cache",
                        root + " cannot be written, so every run compiles its kernels again",
                        "set LOCKSTEP_CACHE to a folder that can");
        return finding.with("path", root.toString());
    }

    private static Finding bgolly() {
        return Programs.find("bgolly")
                .map(file -> Finding.ok("bgolly", file.toString()).with("path", file.toString()))
                .orElseGet(() -> Finding.problem(
                        "bgolly",
                        "not on the PATH; only benchmarks and tests compare with it",
                        "install Golly, on Debian with 'apt install golly'"));
    }

    /** Splits an exception into what is wrong and what would help. */
    Finding failure(String subject, RuntimeException failure) {
        String detail = String.valueOf(failure.getMessage());
        var help = new ArrayList<String>();
        if (failure instanceof UnavailableException unavailable) {
            detail = unavailable.problem();
            unavailable.advice().ifPresent(help::add);
            unavailable.remedies().forEach(remedy -> help.add(wording.apply(remedy)));
        }
        return Finding.problem(
                subject,
                detail,
                help.isEmpty()
                        ? "check that nvidia-smi works, and update the NVIDIA driver"
                        : String.join(", or ", help));
    }

    private static String cudaVersion(int number) {
        return (number / 1000) + "." + (number % 1000 / 10);
    }
}
