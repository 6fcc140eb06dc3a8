package dev.lockstep.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Describes the file system's failures in words, because the JDK's own messages are often just a path. */
public final class FailureMessages {
    private FailureMessages() {}

    /** Returns "path: reason" for a failure that comes straight from the JDK, and so may not give a reason itself. */
    public static String withPath(FileSystemException failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        String reason = switch (failure) {
            case NoSuchFileException _ -> ": no such file or folder";
            case AccessDeniedException _ -> ": permission denied";
            case NotDirectoryException _ -> ": not a folder";
            default -> "";
        };
        return failure.getReason() == null ? message + reason : message;
    }

    /** Returns the reason alone, for a message that already names the file. */
    static String of(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "no such file";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException other -> Objects.requireNonNullElse(other.getReason(), other.toString());
            default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        };
    }
}
