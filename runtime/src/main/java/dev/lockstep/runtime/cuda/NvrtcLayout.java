package dev.lockstep.runtime.cuda;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** What NVRTC's files are called on one kind of system, and where installers put them. Paths may hold globs. */
enum NvrtcLayout {
    LINUX("libnvrtc\\.so(\\.[0-9]+)*", "libnvrtc-builtins\\.so(\\.[0-9]+)*", ":"),
    WINDOWS("nvrtc64_[0-9]+_[0-9]+\\.dll", "nvrtc-builtins64_[0-9]+\\.dll", ";");

    private final Pattern compiler;
    private final Pattern builtins;
    private final String listSeparator;

    NvrtcLayout(String compiler, String builtins, String listSeparator) {
        this.compiler = Pattern.compile(compiler);
        this.builtins = Pattern.compile(builtins);
        this.listSeparator = listSeparator;
    }

    static NvrtcLayout current() {
        return File.separatorChar == '\\' ? WINDOWS : LINUX;
    }

    boolean isCompiler(Path file) {
        return compiler.matcher(String.valueOf(file.getFileName())).matches();
    }

    /** The second library, which the compiler opens by name when it first compiles. */
    boolean isBuiltins(Path file) {
        return builtins.matcher(String.valueOf(file.getFileName())).matches();
    }

    String listSeparator() {
        return listSeparator;
    }

    /** Library folders below a toolkit or a conda environment. */
    List<String> libraryFolders() {
        return this == LINUX
                ? List.of("lib64", "lib", "targets/*/lib", "lib/*-linux-gnu")
                : List.of("bin", "bin/x64", "Library/bin", "Library/bin/x64");
    }

    /** Package folders below a Python installation or virtual environment. */
    List<String> packageFolders() {
        return this == LINUX ? List.of("lib{,64}/python3*/{site,dist}-packages") : List.of("Lib/site-packages");
    }

    /** Library folders below a Python package folder. CUDA 13 moved them from cuda_nvrtc to cu13. */
    List<String> wheelFolders() {
        return this == LINUX ? List.of("nvidia/cu*/lib") : List.of("nvidia/cu*/bin", "nvidia/cu*/bin/x86_64");
    }

    /** Toolkits below the root of the file system. */
    List<String> toolkits() {
        return this == LINUX
                ? List.of("usr/local/cuda", "usr/local/cuda-*", "opt/cuda", "opt/nvidia/hpc_sdk/*/*/cuda/*", "usr")
                : List.of("Program Files/NVIDIA GPU Computing Toolkit/CUDA/v*");
    }

    /** Names to ask the system's loader for, newest first. */
    List<String> loaderNames() {
        return this == LINUX
                ? List.of("libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2")
                : List.of("nvrtc64_130_0.dll", "nvrtc64_120_0.dll", "nvrtc64_112_0.dll");
    }
}
