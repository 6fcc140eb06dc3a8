package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.program.Instruction;
import dev.lockstep.pricing.program.Op;
import dev.lockstep.pricing.program.Program;
import dev.lockstep.pricing.program.Routine;
import dev.lockstep.spark.task.Bytes;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes or reads the routines of one message. Options of one kind share a program, which is spelt out only once. */
final class Routines {
    private final List<Program> programs = new ArrayList<>();

    void write(DataOutputStream out, Routine routine) throws IOException {
        int known = programs.indexOf(routine.program());
        out.writeInt(known);
        if (known < 0) {
            programs.add(routine.program());
            Bytes.writeList(out, routine.program().code(), Routines::writeInstruction);
            Bytes.writeList(out, routine.program().outputs(), DataOutputStream::writeInt);
            out.writeBoolean(routine.program().mirrored());
        }
        out.writeInt(routine.inputs());
        for (int i = 0; i < routine.inputs(); i++) {
            out.writeDouble(routine.input(i));
        }
        out.writeInt(routine.counts());
        for (int i = 0; i < routine.counts(); i++) {
            out.writeInt(routine.count(i));
        }
    }

    Routine read(DataInputStream in) throws IOException {
        int known = in.readInt();
        if (known < 0) {
            programs.add(new Program(
                    Bytes.readList(in, Routines::readInstruction),
                    Bytes.readList(in, DataInputStream::readInt),
                    in.readBoolean()));
        }
        var inputs = new double[in.readInt()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = in.readDouble();
        }
        var counts = new int[in.readInt()];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = in.readInt();
        }
        return new Routine(known < 0 ? programs.getLast() : programs.get(known), inputs, counts);
    }

    private static void writeInstruction(DataOutputStream out, Instruction line) throws IOException {
        out.writeUTF(line.op().name());
        out.writeInt(line.a());
        out.writeInt(line.b());
        out.writeInt(line.c());
        out.writeInt(line.d());
    }

    private static Instruction readInstruction(DataInputStream in) throws IOException {
        return new Instruction(Op.valueOf(in.readUTF()), in.readInt(), in.readInt(), in.readInt(), in.readInt());
    }
}
