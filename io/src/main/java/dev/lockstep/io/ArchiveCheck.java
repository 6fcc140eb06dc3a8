package dev.lockstep.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.Locale;

/**
 * Recognises spreadsheet workbooks and zip archives. People often pass these where a text file is expected, so the
 * error should say what the file is.
 */
final class ArchiveCheck {
    private static final String ZIP = "PK\3\4";

    /** The start of Microsoft's compound file format. */
    private static final String COMPOUND_FILE = "\u00D0\u00CF\u0011\u00E0";

    private static final String REMEDY = ", not text; save the sheet as CSV";

    private ArchiveCheck() {}

    /** Throws if the stream is such a file, and otherwise leaves it where it was. */
    static void refuse(BufferedInputStream in, String name) throws IOException {
        in.mark(ZIP.length());
        String signature = new String(in.readNBytes(ZIP.length()), ISO_8859_1);
        in.reset();
        if (signature.equals(COMPOUND_FILE)) {
            throw new ContentException(name, 1, "this is an Excel workbook (.xls) or another Office file" + REMEDY);
        }
        if (signature.equals(ZIP)) {
            throw new ContentException(name, 1, describeZip(new String(in.readNBytes(1 << 16), ISO_8859_1), name));
        }
    }

    /**
     * Tells the kinds of zip file apart by their first bytes. Entry names and OpenDocument's media type are stored
     * uncompressed.
     */
    private static String describeZip(String head, String name) {
        if (head.contains("application/vnd.oasis.opendocument.spreadsheet")) {
            return "this is an OpenDocument spreadsheet (.ods)" + REMEDY;
        }
        boolean excel = head.contains("xl/workbook.")
                || head.contains("xl/worksheets/")
                || name.toLowerCase(Locale.ROOT).endsWith(".xlsx");
        return excel ? "this is an Excel workbook (.xlsx)" + REMEDY : "this is a zip archive; unpack it first";
    }
}
