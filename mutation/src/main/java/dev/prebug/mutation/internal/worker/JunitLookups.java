package dev.prebug.mutation.internal.worker;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Member;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Makes JUnit remember what it has found by reflection. It searches a test's class anew for each
 * run, which takes longer than most tests do. A JUnit without these methods just runs as it is.
 */
public final class JunitLookups {
  private static final Set<String> CLASSES =
      Set.of(
          "org/junit/platform/commons/util/AnnotationUtils",
          "org/junit/platform/commons/util/ReflectionUtils");

  /** The result of each is immutable, and follows from its arguments alone. */
  private static final List<String> METHODS =
      List.of(
          "findAnnotatedMethods(Ljava/lang/Class;Ljava/lang/Class;Lorg/junit/",
          "findAnnotation(Ljava/lang/reflect/AnnotatedElement;Ljava/lang/Class;)",
          "findRepeatableAnnotations(Ljava/lang/reflect/AnnotatedElement;Ljava/lang/Class;)",
          "findMethod(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)");

  private record Lookup(MethodHandle method, List<@Nullable Object> arguments) {}

  private static final Map<Lookup, Object> FOUND = new ConcurrentHashMap<>();

  private JunitLookups() {}

  static boolean isIn(String internalName) {
    return CLASSES.contains(internalName);
  }

  /** Is called in place of one of JUnit's methods. */
  public static Object find(MethodHandle method, @Nullable Object[] arguments) throws Throwable {
    Lookup lookup = new Lookup(method, Arrays.asList(arguments));
    Object found = FOUND.get(lookup);
    if (found == null) {
      found = method.invokeWithArguments(arguments);
      // An entry would keep a fresh class loader alive.
      if (lookup.arguments.stream().allMatch(JunitLookups::staysLoaded)) {
        FOUND.put(lookup, found);
      }
    }
    return found;
  }

  private static boolean staysLoaded(@Nullable Object argument) {
    Object owner = argument instanceof Member member ? member.getDeclaringClass() : argument;
    return owner instanceof Class<?> type
        ? type.getClassLoader() == null
            || type.getClassLoader() == ClassLoader.getSystemClassLoader()
        : owner instanceof String || owner instanceof Enum<?>;
  }

  /**
   * Returns the class with each of the methods renamed, and a call of {@link #find} in its place.
   */
  static byte[] remembering(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            if (METHODS.stream().noneMatch((name + descriptor)::startsWith)) {
              return super.visitMethod(access, name, descriptor, signature, thrown);
            }
            String renamed = name + "Anew";
            Method method = new Method(name, descriptor);
            GeneratorAdapter code = new GeneratorAdapter(access, method, signature, null, writer);
            code.push(
                new Handle(
                    Opcodes.H_INVOKESTATIC, reader.getClassName(), renamed, descriptor, false));
            code.loadArgArray();
            code.invokeStatic(
                Type.getType(JunitLookups.class),
                Method.getMethod("Object find(java.lang.invoke.MethodHandle, Object[])"));
            code.checkCast(method.getReturnType());
            code.returnValue();
            code.endMethod();
            return super.visitMethod(access, renamed, descriptor, signature, thrown);
          }
        },
        0);
    return writer.toByteArray();
  }
}
