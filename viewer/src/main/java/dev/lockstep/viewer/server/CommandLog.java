package dev.lockstep.viewer.server;

import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * Remembers which commands have been executed. A page that reconnects repeats those that had no reply, and they get the same
 * outcome without being executed again. Only the playback thread uses this.
 */
final class CommandLog {
    private static final int MAX_REMEMBERED = 256;

    private record Key(String page, int id) {}

    /** The id of each page's last command, by the name that the page chose for itself. */
    private final LinkedHashMap<String, Integer> lastIds = new LinkedHashMap<>();

    private final LinkedHashMap<Key, RuntimeException> failures = new LinkedHashMap<>();

    void executeOnce(String page, int id, Runnable command) {
        var key = new Key(page, id);
        if (id > lastIds.getOrDefault(page, 0)) {
            remember(lastIds, page, id);
            try {
                command.run();
            } catch (RuntimeException e) {
                remember(failures, key, e);
            }
        }
        RuntimeException failure = failures.get(key);
        if (failure != null) {
            throw failure;
        }
    }

    private static <K, V> void remember(SequencedMap<K, V> map, K key, V value) {
        map.putLast(key, value);
        if (map.size() > MAX_REMEMBERED) {
            map.pollFirstEntry();
        }
    }
}
