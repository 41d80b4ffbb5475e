"""Forks once for each candidate, whose line is its whole source in base 64."""
import atexit, binascii, gc, os, resource, signal, sys, threading
import collections, copy, functools, heapq, itertools, math, queue  # loaded once for all candidates


def report_lines(log: int) -> None:
    seen = set()

    def trace(frame, event: str, argument):
        if frame.f_code.co_filename != "candidate":
            return None
        if frame.f_lineno not in seen:
            seen.add(frame.f_lineno)
            os.write(log, b"@%d\n" % frame.f_lineno)
        return trace

    threading.settrace(trace)
    sys.settrace(trace)


def become(line: bytes, source: bytes, sink: bytes, micros: int, room: int) -> None:
    log = os.dup(2)
    for stream, (path, mode) in enumerate([(source, os.O_RDONLY), (sink, os.O_WRONLY), (os.devnull, os.O_WRONLY)]):
        os.dup2(os.open(path, mode), stream)
    sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    code = compile(binascii.a2b_base64(line.lstrip(b"@")).decode(errors="replace"), "candidate", "exec")
    if line.startswith(b"@"):
        report_lines(log)
    signal.setitimer(signal.ITIMER_PROF, micros / 1e6)
    signal.alarm(5 + micros // 20000)
    try:
        exec(code, {"__name__": "__main__", "__file__": "candidate"})
    except SystemExit as ending:
        if ending.code:
            raise
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()


def drive() -> None:
    request, reply = sys.stdin.buffer, sys.stdout.buffer
    count, micros, room, _ = map(int, request.readline().split())
    source, sink, *lines = [request.readline().rstrip(b"\n") for _ in range(2 + count)]
    with open(source, "wb") as file:
        file.write(request.read())
    gc.disable()  # a collection in a child would copy every page
    for line in lines:
        with open(sink, "w+b") as file:
            child = os.fork()
            if child == 0:
                status = 1
                try:
                    try:
                        become(line, source, sink, micros, room)
                        status = 0
                    finally:
                        sys.stdout.closed or sys.stdout.flush()
                finally:
                    os._exit(status)
            _, status, usage = os.wait4(child, 0)
            output = file.read(room)
        ending = b"ok" if status == 0 else b"slow" if status & 127 == signal.SIGPROF else b"crash"
        reply.write(b"%s %d %d\n%s" % (ending, (usage.ru_utime + usage.ru_stime) * 1e6, len(output), output))
        reply.flush()


drive()
