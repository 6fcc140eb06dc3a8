package dev.lockstep.runtime.cuda;

import java.io.File;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The names of NVRTC's two libraries on each kind of system. */
enum NvrtcFileNames {
    LINUX("libnvrtc\\.so(\\.[0-9]+)*", "libnvrtc-builtins\\.so(\\.[0-9]+)*", ":"),
    WINDOWS("nvrtc64_[0-9]+_[0-9]+\\.dll", "nvrtc-builtins64_[0-9]+\\.dll", ";");

    private final Pattern compiler;
    private final Pattern builtins;
    private final String listSeparator;

    NvrtcFileNames(String compiler, String builtins, String listSeparator) {
        this.compiler = Pattern.compile(compiler);
        this.builtins = Pattern.compile(builtins);
        this.listSeparator = listSeparator;
    }

    static NvrtcFileNames current() {
        return File.separatorChar == '\\' ? WINDOWS : LINUX;
    }

    boolean isCompiler(Path file) {
        return compiler.matcher(String.valueOf(file.getFileName())).matches();
    }

    /** Whether a file is the builtins library, which the compiler opens by name when it first compiles. */
    boolean isBuiltins(Path file) {
        return builtins.matcher(String.valueOf(file.getFileName())).matches();
    }

    String listSeparator() {
        return listSeparator;
    }
}
