package dev.lockstep.cli;

import java.util.List;
import java.util.function.IntUnaryOperator;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi.Text;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Help whose lines end only at spaces. Picocli also ends them at punctuation, which splits {@code :T64,64} and {@code .gz},
 * so punctuation passes through it as letters that the help does not use.
 */
final class WholeWordHelp extends Help {
    private static final String PUNCTUATION = ".,:;/|()[]{}";
    private static final char FIRST_STAND_IN = 'Ā';

    WholeWordHelp(CommandSpec command, ColorScheme colours) {
        super(command, colours);
    }

    @Override
    public IOptionRenderer createDefaultOptionRenderer() {
        IOptionRenderer plain = super.createDefaultOptionRenderer();
        return (option, labels, colours) -> hide(plain.render(option, labels, colours));
    }

    @Override
    public IParameterRenderer createDefaultParameterRenderer() {
        IParameterRenderer plain = super.createDefaultParameterRenderer();
        return (parameter, labels, colours) -> hide(plain.render(parameter, labels, colours));
    }

    @Override
    public IParamLabelRenderer parameterLabelRenderer() {
        IParamLabelRenderer plain = super.parameterLabelRenderer();
        return new IParamLabelRenderer() {
            @Override
            public Text renderParameterLabel(ArgSpec argument, Ansi ansi, List<Ansi.IStyle> styles) {
                return hide(plain.renderParameterLabel(argument, ansi, styles));
            }

            @Override
            public String separator() {
                return plain.separator();
            }
        };
    }

    @Override
    public String synopsis(int headingLength) {
        return restore(super.synopsis(headingLength));
    }

    @Override
    public String optionList() {
        return restore(super.optionList());
    }

    @Override
    public String parameterList() {
        return restore(super.parameterList());
    }

    private static Text[][] hide(Text[][] rows) {
        for (Text[] row : rows) {
            // The cells before the last are names, and picocli knows the comma between them by its text.
            row[row.length - 1] = hide(row[row.length - 1]);
        }
        return rows;
    }

    private static Text hide(Text text) {
        return Ansi.OFF.text(map(text.plainString(), c -> PUNCTUATION.indexOf(c) < 0 ? c : FIRST_STAND_IN + c));
    }

    private static String restore(String text) {
        return map(text, c -> PUNCTUATION.indexOf(c - FIRST_STAND_IN) < 0 ? c : c - FIRST_STAND_IN);
    }

    private static String map(String text, IntUnaryOperator change) {
        return new String(text.chars().map(change).toArray(), 0, text.length());
    }
}
