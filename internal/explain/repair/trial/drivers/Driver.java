/** Appended to a Java solution that holds many candidates. Each runs in a class loader of its own. */
final class DfDriver {
    /** Each loader has its own copy of this class, so the picks arrive through the system properties. */
    static final int[] pick = (int[]) System.getProperties().getOrDefault("df.pick", new int[DF_SITES]);
    static final java.io.PrintStream log = (java.io.PrintStream) System.getProperties().get("df.log");
    static final boolean[] seen = new boolean[DF_SITES];

    /** Java cannot stop a thread, so every site checks whether the time is up. */
    static int at(int site) {
        if (Thread.currentThread().isInterrupted()) throw new Error();
        if (log != null && !seen[site]) log.println("@" + site);
        seen[site] = true;
        return pick[site];
    }

    static void exit(int status) {
        throw new Error(status == 0 ? "df.exit" : "");
    }

    /** Called first in main. It returns only in a candidate. */
    static void takeOver() {
        if (System.getProperties().containsKey("df.pick")) return;
        try {
            drive(new Throwable().getStackTrace()[1].getClassName());
        } catch (Exception error) {
            error.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }

    static void drive(String main) throws Exception {
        java.io.PrintStream reply = System.out, errors = System.err;
        java.io.BufferedReader request = new java.io.BufferedReader(new java.io.InputStreamReader(new java.io.FileInputStream(java.io.FileDescriptor.in)));
        String[] head = request.readLine().split(" "), lines = new String[Integer.parseInt(head[0])];
        String input = request.readLine(), output = request.readLine();
        for (int i = 0; i < lines.length; i++) lines[i] = request.readLine();
        try (java.io.Writer file = new java.io.BufferedWriter(new java.io.FileWriter(input))) {
            for (int letter; (letter = request.read()) >= 0; ) file.write(letter);
        }
        long nanos = Long.parseLong(head[1]) * 1000;
        int room = Integer.parseInt(head[2]);
        System.setErr(new java.io.PrintStream(new java.io.FileOutputStream("errors")));
        // A first, uncounted run of the original loads the library's classes.
        run(main, "", input, output, 50_000_000 + nanos, room);
        for (String line : lines) {
            if (line.isEmpty()) System.getProperties().put("df.log", errors);
            String ending = run(main, line, input, output, nanos, room);
            System.getProperties().remove("df.log");
            byte[] text = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get(output));
            reply.println(ending + " " + text.length);
            reply.write(text);
            reply.flush();
            if (ending.startsWith("stuck")) return;
        }
    }

    static String run(String main, String line, String input, String output, long nanos, int room) throws Exception {
        int[] picks = new int[DF_SITES];
        for (java.util.StringTokenizer numbers = new java.util.StringTokenizer(line); numbers.hasMoreTokens(); )
            picks[Integer.parseInt(numbers.nextToken())] = Integer.parseInt(numbers.nextToken());
        System.getProperties().put("df.pick", picks);
        java.net.URL[] classes = {DfDriver.class.getProtectionDomain().getCodeSource().getLocation()};
        java.io.ByteArrayOutputStream printed = new java.io.ByteArrayOutputStream() {
            @Override public void write(byte[] bytes, int from, int length) {
                if (size() > room) throw new Error();
                super.write(bytes, from, length);
            }
        };
        java.lang.management.ThreadMXBean clock = java.lang.management.ManagementFactory.getThreadMXBean();
        String[] ending = {"ok"};
        long[] used = {0};
        try (java.net.URLClassLoader loader = new java.net.URLClassLoader(classes, ClassLoader.getSystemClassLoader().getParent());
                java.io.InputStream in = new java.io.BufferedInputStream(new java.io.FileInputStream(input))) {
            System.setIn(in);
            System.setOut(new java.io.PrintStream(printed));
            new java.io.FileOutputStream(output).close();
            java.lang.reflect.Method start = loader.loadClass(main).getDeclaredMethod("main", String[].class);
            start.setAccessible(true);
            ThreadGroup group = new ThreadGroup("candidate") {
                @Override public void uncaughtException(Thread thread, Throwable error) {
                    if (!"df.exit".equals(error.getMessage())) ending[0] = "crash";
                }
            };
            new Thread(group, () -> {
                try {
                    start.invoke(null, (Object) new String[0]);
                } catch (Throwable error) {
                    group.uncaughtException(null, error.getCause() == null ? error : error.getCause());
                }
                used[0] = clock.getCurrentThreadCpuTime();
            }).start();
            boolean slow = false;
            for (Thread[] thread = new Thread[1]; group.enumerate(thread) > 0; thread[0].join(2)) {
                long spent = clock.getThreadCpuTime(thread[0].getId());
                if (spent > 2 * nanos + 100_000_000) return "stuck 0";
                if (slow |= spent > nanos) group.interrupt();
            }
            if (printed.size() > 0) java.nio.file.Files.write(java.nio.file.Paths.get(output), printed.toByteArray());
            return (slow ? "slow" : ending[0]) + " " + used[0] / 1000;
        }
    }
}
