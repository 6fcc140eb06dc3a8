package dev.lockstep.runtime.host;

import java.io.File;
import java.util.Map;
import java.util.TreeMap;

/**
 * Looks up environment variables as the system does. Windows ignores the case of their names and spells PATH as Path,
 * but the JDK's map is case-sensitive.
 */
public final class Environment {
    private Environment() {}

    /** Returns this process's variables, in a map that ignores case on Windows. */
    public static Map<String, String> variables() {
        return File.separatorChar == '\\' ? ignoringCase(System.getenv()) : System.getenv();
    }

    /** Copies variables into a map that ignores the case of their names. */
    public static Map<String, String> ignoringCase(Map<String, String> variables) {
        var copy = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        copy.putAll(variables);
        return copy;
    }
}
