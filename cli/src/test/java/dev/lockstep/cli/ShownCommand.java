package dev.lockstep.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A {@code lockstep} command that a page or a help text shows, as the words that a shell would make of it. */
public record ShownCommand(String source, List<String> words) {
    private static final Pattern CODE = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```|`([^`]+)`");

    /** A command ends at the first shell operator. A colon or a dash after "lockstep" marks a message or a file name. */
    private static final Pattern COMMAND =
            Pattern.compile("(?<![\\w.-])lockstep((?: +(?:'[^'\n]*'|\"[^\"\n]*\"|[^\\s'\"|<>;&#)])+)+)");

    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");

    /** Finds the commands in a page's inline code, and in its blocks of shell or plain text. */
    static List<ShownCommand> inPage(Path page) throws IOException {
        var commands = new ArrayList<ShownCommand>();
        for (MatchResult code : CODE.matcher(Files.readString(page)).results().toList()) {
            String source = page.getFileName().toString();
            if (code.group(3) != null) {
                commands.addAll(inText(source, code.group(3).replace('\n', ' ')));
            } else if (code.group(1).equals("console")) {
                commands.addAll(inText(source, code.group(2).replaceAll("(?m)^(?!\\$ ).*", "")));
            } else if (code.group(1).matches("|sh|text|bat")) {
                commands.addAll(inText(source, code.group(2)));
            }
        }
        return commands;
    }

    static List<ShownCommand> inText(String source, String text) {
        // A synopsis such as [-o FILE|-] is read as if everything were given, with the first of each choice.
        String lines =
                text.replace("\\\n", " ").replaceAll("(?m) # .*", "").replaceAll("(?<=\\[)([^]|]*)\\|[^]]*", "$1");
        return COMMAND.matcher(lines)
                .results()
                .map(command -> WORD.matcher("lockstep" + command.group(1))
                        .results()
                        .map(word -> word.group().replaceAll("['\"]|^\\[+|]+$", ""))
                        .toList())
                .map(words -> new ShownCommand(source, words))
                .toList();
    }

    /** Whether it is the named command, or one below it. */
    boolean isUnder(String command) {
        return (String.join(" ", words) + " ").startsWith(command + " ");
    }

    @Override
    public String toString() {
        return source + ": " + String.join(" ", words);
    }
}
