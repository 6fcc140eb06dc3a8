package dev.lockstep.spark.census;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.file.CensusReader;
import dev.lockstep.life.census.file.CensusWriter;
import dev.lockstep.life.census.search.CensusBackend;
import dev.lockstep.life.census.search.LocalCensusBackend;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Execution;
import dev.lockstep.spark.task.Bytes;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Slot;
import dev.lockstep.spark.task.Toolbox;
import dev.lockstep.spark.task.Work;
import java.util.Optional;

/** Counts a range of soups. A result is a census file's text. */
record CensusWork(String rule, String symmetry, String device, boolean verification) implements Work {
    private static final Toolbox<LocalCensusBackend> SURVEYS = new Toolbox<>(LocalCensusBackend::close);

    /** A task's soups, and the lifespan under which none need be measured, since ten earlier soups have reached it. */
    record Piece(SoupRange range, long leastLifespan) {
        byte[] toBytes() {
            return Bytes.of(range, (out, soups) -> {
                out.writeUTF(soups.root());
                out.writeLong(soups.first());
                out.writeLong(soups.count());
                out.writeLong(leastLifespan);
            });
        }

        static Piece parse(byte[] bytes) {
            return Bytes.parse(
                    bytes, in -> new Piece(new SoupRange(in.readUTF(), in.readLong(), in.readLong()), in.readLong()));
        }
    }

    @Override
    public Report run(byte[] bytes, Slot slot) {
        Piece piece = Piece.parse(bytes);
        return SURVEYS.use(
                this,
                Device.parse(device),
                slot,
                chosen -> new LocalCensusBackend(new CensusBackend.Settings(
                        RuleParser.parse(rule),
                        SoupSymmetry.parse(symmetry),
                        new Execution(chosen, slot.threads(), verification, new Profile()))),
                (double) piece.range().count(),
                survey -> text(survey.count(piece.range(), piece.leastLifespan(), slot.monitor(), Optional.empty())));
    }

    @Override
    public byte[] merge(byte[] one, byte[] other) {
        return text(ledger(one).plus(ledger(other)));
    }

    private static byte[] text(CensusData ledger) {
        return Bytes.of(ledger, (out, counted) -> CensusWriter.write(counted, out));
    }

    static CensusData ledger(byte[] result) {
        return Bytes.parse(result, in -> {
            try (var text = TextInput.of(in, "a task's census")) {
                return CensusReader.read(text);
            }
        });
    }
}
