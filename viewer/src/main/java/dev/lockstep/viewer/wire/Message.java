package dev.lockstep.viewer.wire;

import com.fasterxml.jackson.jr.ob.JSON;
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
 * A JSON object. Reading a field that is absent or of the wrong form throws a {@link RequestException} that names it. Integers
 * that can pass 2^53 travel as strings, which JavaScript reads exactly.
 */
public final class Message {
    /** Enough for the largest coordinate or generation of any engine. */
    private static final int MAX_DIGITS = 1000;

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    /** A message with only its type. */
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
                    case Enum<?> choice -> spelling(choice);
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

    public double number(String name) {
        if (fields.get(name) instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw new RequestException(name + " must be a number");
    }

    public int integer(String name, int least, int most) {
        if (fields.get(name) instanceof Integer value && value >= least && value <= most) {
            return value;
        }
        throw new RequestException(
                String.format(Locale.ROOT, "%s must be a whole number from %,d to %,d", name, least, most));
    }

    public BigInteger big(String name) {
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
            if (spelling(choice).equals(fields.get(name))) {
                return choice;
            }
        }
        throw new RequestException(name + " must be one of " + String.join(", ", spellings(type)));
    }

    /** The constants of an enum, as messages spell them. */
    public static List<String> spellings(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Message::spelling).toList();
    }

    private static String spelling(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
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
