import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Usage: {@code java RaiseClassVersion.java FROM.jar TO.jar}
 *
 * <p>Copies a jar, and gives its classes for Java 5 the format of Java 7, with the same instructions. Java 25 leaves older
 * classes out of its start-up cache, and with them every class that refers to one.
 */
@SuppressWarnings("DefaultPackage") // It is run as a single source file.
final class RaiseClassVersion {
    private static final ClassTransform RAISE = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((builder, element) -> builder.with(
                    element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0) : element));

    private RaiseClassVersion() {}

    public static void main(String[] args) throws IOException {
        Path from = Path.of(args[0]);
        try (var jar = new ZipFile(from.toFile());
                var classes = new URLClassLoader(new URL[] {from.toUri().toURL()});
                var copy = new ZipOutputStream(Files.newOutputStream(Path.of(args[1])))) {
            ClassFile files = ClassFile.of(
                    ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver.ofClassLoading(classes)));
            for (ZipEntry entry : jar.stream().toList()) {
                byte[] bytes = jar.getInputStream(entry).readAllBytes();
                if (entry.getName().endsWith(".class")
                        && files.parse(bytes).majorVersion() < ClassFile.JAVA_6_VERSION) {
                    bytes = files.transformClass(files.parse(bytes), RAISE);
                }
                copy.putNextEntry(new ZipEntry(entry.getName()));
                copy.write(bytes);
            }
        }
    }
}
