package dev.lockstep.viewer.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.lockstep.io.Quantities;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that is sent to or from the page. Reading a field that is absent or has the wrong type throws a {@link
 * RequestException} that names the field. Integers that can exceed 2^53 are sent as strings, so that JavaScript reads
 * them exactly.
 */
public final class Message {
    /** Enough for the largest coordinate or generation of any engine. */
    private static final int MAX_DIGITS = 1000;

    /** No engine can run for longer than this. */
    private static final int MAX_COUNT_BITS = 1020;

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    /** Returns a message that has only a {@code type} field. */
    public static Message of(String type) {
        return new Message().put("type", type);
    }

    public static Message parse(String json) {
        try {
            return from(JSON.std.anyFrom(json), "a message");
        } catch (IOException e) {
            throw new RequestException("a message is not JSON");
        }
    }

    private static Message from(@Nullable Object value, String what) {
        if (!(value instanceof Map<?, ?> map)) {
            throw new RequestException(what + " must be an object");
        }
        var message = new Message();
        map.forEach((name, field) -> message.fields.put(String.valueOf(name), field));
        return message;
    }

    /** Sets a field, and returns this message. An enum is written in lower case. */
    public Message put(String name, @Nullable Object value) {
        fields.put(
                name,
                switch (value) {
                    case null -> null;
                    case Message nested -> nested.fields;
                    case BigInteger integer -> integer.toString();
                    case Enum<?> choice -> enumName(choice);
                    case Double number when !Double.isFinite(number) -> null;
                    default -> value;
                });
        return this;
    }

    public Message putAll(Message other) {
        fields.putAll(other.fields);
        return this;
    }

    public String type() {
        return text("type");
    }

    public boolean has(String name) {
        return fields.get(name) != null;
    }

    public String text(String name) {
        if (fields.get(name) instanceof String text) {
            return text;
        }
        throw new RequestException(name + " must be text");
    }

    public boolean flag(String name) {
        if (fields.get(name) instanceof Boolean flag) {
            return flag;
        }
        throw new RequestException(name + " must be true or false");
    }

    /** Returns whether a flag that may be absent is true. */
    public boolean isSet(String name) {
        return has(name) && flag(name);
    }

    /** Reads a count as the user typed it, such as 1,000, 1e6 or 2^20. */
    public BigInteger count(String name) {
        BigInteger count = Quantities.parseCount(text(name));
        if (count.bitLength() > MAX_COUNT_BITS) {
            throw new RequestException("a number of generations must be below 2^" + MAX_COUNT_BITS);
        }
        return count;
    }

    public double number(String name) {
        if (fields.get(name) instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw new RequestException(name + " must be a number");
    }

    public int integer(String name, int min, int max) {
        if (fields.get(name) instanceof Integer value && value >= min && value <= max) {
            return value;
        }
        throw new RequestException(
                String.format(Locale.ROOT, "%s must be a whole number from %,d to %,d", name, min, max));
    }

    public BigInteger bigInteger(String name) {
        if (fields.get(name) instanceof String text && text.length() <= MAX_DIGITS && text.matches("-?[0-9]+")) {
            return new BigInteger(text);
        }
        throw new RequestException(name + " must be a whole number");
    }

    public int[] integers(String name) {
        if (fields.get(name) instanceof List<?> items && items.stream().allMatch(Integer.class::isInstance)) {
            return items.stream().mapToInt(Integer.class::cast).toArray();
        }
        throw new RequestException(name + " must be a list of whole numbers");
    }

    public Message object(String name) {
        return from(fields.get(name), name);
    }

    public <E extends Enum<E>> E choice(String name, Class<E> type) {
        for (E choice : type.getEnumConstants()) {
            if (enumName(choice).equals(fields.get(name))) {
                return choice;
            }
        }
        throw new RequestException(name + " must be one of " + String.join(", ", enumNames(type)));
    }

    /** Returns the names of an enum's constants in lower case, as messages spell them. */
    public static List<String> enumNames(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Message::enumName).toList();
    }

    private static String enumName(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    /** The JSON text in UTF-8. */
    public byte[] toBytes() {
        return toString().getBytes(UTF_8);
    }

    /** The JSON text. */
    @Override
    public String toString() {
        try {
            return JSON.std.asString(fields);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
