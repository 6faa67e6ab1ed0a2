package dev.prebug.mutation.internal.worker;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Changes classes as a worker loads them: those under mutation become switchable, the project's
 * static initialisers report to {@link StaticState}, and the JDK asks {@link FileGuard}.
 */
public final class WorkerAgent implements ClassFileTransformer {
  private static final AtomicReference<@Nullable Instrumentation> INSTRUMENTATION =
      new AtomicReference<>();

  private final ProjectClasses classes;

  private WorkerAgent(ProjectClasses classes) {
    this.classes = classes;
  }

  /** Is called by the JVM. */
  public static void premain(String arguments, Instrumentation instrumentation) {
    INSTRUMENTATION.set(instrumentation);
  }

  static void install(ProjectClasses classes) {
    Instrumentation instrumentation = Objects.requireNonNull(INSTRUMENTATION.get());
    FileHooks.install(instrumentation);
    WorkerAgent agent = new WorkerAgent(classes);
    // The classes that the agent needs cannot be loaded through it.
    classes.isOwn("", WorkerAgent.class.getProtectionDomain());
    MutantSwitch.current().codeOf("");
    JunitLookups.isIn("");
    instrumentation.addTransformer(agent);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (internalName == null || redefined != null || !seesWorker(loader)) {
      return null;
    }
    if (JunitLookups.isIn(internalName)) {
      return JunitLookups.remembering(classFile);
    }
    String name = internalName.replace('/', '.');
    byte[] switchable = MutantSwitch.current().codeOf(name);
    if (loader == ClassLoader.getSystemClassLoader() && classes.isOwn(name, domain)) {
      return withReports(name, Objects.requireNonNullElse(switchable, classFile));
    }
    return switchable;
  }

  private static boolean seesWorker(@Nullable ClassLoader loader) {
    return loader != null
        && (loader == ClassLoader.getSystemClassLoader() || seesWorker(loader.getParent()));
  }

  private static byte[] withReports(String name, byte[] classFile) {
    StaticState.loaded(name);
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(new InitialiserReports(name, writer), 0);
    return writer.toByteArray();
  }

  private static final class InitialiserReports extends ClassVisitor {
    private final String className;
    private boolean hasInitialiser;
    private boolean hasVariables;

    InitialiserReports(String className, ClassVisitor next) {
      super(Opcodes.ASM9, next);
      this.className = className;
    }

    @Override
    public FieldVisitor visitField(
        int access, String name, String descriptor, String signature, Object value) {
      hasVariables |= Modifier.isStatic(access) && !Modifier.isFinal(access);
      return super.visitField(access, name, descriptor, signature, value);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (!name.equals("<clinit>")) {
        return next;
      }
      hasInitialiser = true;
      return new MethodVisitor(Opcodes.ASM9, next) {
        @Override
        public void visitCode() {
          super.visitCode();
          report("initialising", "()V");
        }

        @Override
        public void visitInsn(int opcode) {
          if (opcode == Opcodes.RETURN) {
            visitLdcInsn(className);
            report("initialised", "(Ljava/lang/String;)V");
          }
          super.visitInsn(opcode);
        }

        private void report(String method, String descriptor) {
          visitMethodInsn(
              Opcodes.INVOKESTATIC,
              Type.getInternalName(StaticState.class),
              method,
              descriptor,
              false);
        }
      };
    }

    /** Adding an initialiser would change the class's default serialVersionUID. */
    @Override
    public void visitEnd() {
      if (hasVariables && !hasInitialiser) {
        StaticState.loadedWithoutInitialiser(className);
      }
      super.visitEnd();
    }
  }
}
