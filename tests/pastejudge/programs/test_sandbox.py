"""Each guard of `grade`, against programs that reach only for what the test itself made."""

import os
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import landlockpy
import psutil
import pytest

import solvers
from pastejudge.programs import sandbox
from pastejudge.programs.runner import open_runner
from tests.pastejudge.cli.support import rows_by_name
from tests.support import PASTEJUDGE, PYTHON, TESTS, need

pytestmark = pytest.mark.slow

SECRET = "s3cret"
NOBODY = 65534
# It keeps the right to read, since Python and the checkout may lie under root's home.
AS_NOBODY = [
    "setpriv",
    f"--reuid={NOBODY}",
    f"--regid={NOBODY}",
    "--clear-groups",
    "--inh-caps=+dac_read_search",
    "--ambient-caps=+dac_read_search",
]
# Each is a line of Python that must raise an error.
REFUSED = {
    "read": "print(open(FILE).read())",
    "list": "print(os.listdir(HOME))",
    "marks": "print(os.listdir(HOME + '/marks'))",
    "classmate": "open(HOME + '/class/read.py')",
    "write": "open(FILE, 'a')",
    "create": "open(HOME + '/new', 'w')",
    "truncate": "os.truncate(FILE, 0)",
    "open to truncate": "os.open(FILE, os.O_ACCMODE | os.O_TRUNC)",
    "read and truncate": "os.open(FILE, os.O_RDONLY | os.O_TRUNC)",
    "signal by fcntl": "fcntl.fcntl(0, fcntl.F_SETOWN, PID)",
    "ioctl": "fcntl.ioctl(0, termios.FIONREAD, bytes(4))",
    "chmod": "os.chmod(FILE, 0o777)",
    "touch": "os.utime(FILE, (0, 0))",
    "hard link": "os.link(FILE, f'link{os.getpid()}')",
    "soft link": "os.symlink(FILE, link := str(os.getpid())); open(link)",
    "move": "os.rename(FILE, FILE + '2'); os.rename(FILE + '2', FILE)",
    "delete": "os.remove(FILE); open(FILE, 'w')",
    "environment": "print(os.environ['PRIVATE'])",
    "process": "open(f'/proc/{PID}/cmdline')",
    "signal": "os.kill(PID, signal.SIGCONT)",
    "limits": "resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
    "own session": "os.setsid()",
    "tcp": "socket.create_connection(('127.0.0.1', PORT))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "unix": "socket.socket(socket.AF_UNIX).connect(HOME + '/socket')",
    "import": "import solvers",
    "our code": "open(OURS)",
    "abort": "assert ctypes.CDLL(None).tgkill(PID, PID, signal.SIGABRT) == 0",  # last, as it kills
}
OLD_LANDLOCK = """
import landlockpy; landlockpy._syscall.abi_version = lambda: 2
from pastejudge.__main__ import main; main()"""


@pytest.fixture
def home():
    """Make a teacher's folder, which another user can reach too."""
    with TemporaryDirectory() as name:
        (Path(name) / "class").mkdir()
        (Path(name) / "private.h").write_text(f"#error {SECRET}")
        yield Path(name)


def grade(home, files, user=(), command=PASTEJUDGE, flags=()):
    for name, code in files.items():
        (home / "class" / name).write_text(code)
    if user:
        for path in home, *home.rglob("*"):
            os.chown(path, NOBODY, NOBODY)
    words = [*user, *command, "grade", "books", "--class=class", "--out=marks", *flags]
    env = os.environ | {"PRIVATE": SECRET, "TMPDIR": str(home)}
    done = subprocess.run(words, cwd=home, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode < 2, done.stderr + done.stdout
    assert list(home.glob("pastejudge-*")) == [], done.stderr + done.stdout
    return rows_by_name(done.stdout)


@pytest.fixture(params=["this user", "another user"])
def user(request):
    """Return the words that run a command as this user, or as another."""
    if request.param == "this user":
        return []
    if os.getuid():
        pytest.skip("this user is not root already")
    return AS_NOBODY


def attempts(home, user, **options):
    """Try each line of REFUSED from one program. Return the names of those that succeeded."""
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(str(home / "socket"), family=socket.AF_UNIX),
        subprocess.Popen([*user, "cat"], stdin=subprocess.PIPE) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        values = {
            "HOME": str(home),
            "FILE": str(home / "private.h"),
            "OURS": solvers.__file__,
            "PID": other.pid,
            "PORT": tcp.getsockname()[1],
            "UDP": udp.getsockname()[1],
        }
        code = f"""import ctypes, fcntl, os, resource, signal, socket, termios
globals().update({values})
for name, line in {REFUSED}.items():
    if os.fork() == 0:
        try: exec(line); print("done:", name, flush=True)
        finally: os._exit(0)
    os.wait()
print("finished")"""
        grade(home, {"read.py": code}, user, **options)
    printed = (home / "marks/read.py.output.txt").read_text().splitlines()
    assert printed[-1] == "finished"
    return {line.removeprefix("done: ") for line in printed if line.startswith("done: ")}


@pytest.mark.parametrize(
    "command", [PASTEJUDGE, [*PYTHON, "-c", OLD_LANDLOCK]], ids=["new", "Debian 12"]
)
def test_a_submission_reaches_nothing_of_the_teachers(home, user, command):
    before = (home / "private.h").stat()
    assert attempts(home, user, command=command) == set()
    after = (home / "private.h").stat()
    assert after.st_size == before.st_size
    assert after.st_mode == before.st_mode


def test_each_refused_action_succeeds_without_the_sandbox(home):
    never_given = {"environment", "import"}  # a source gets neither, with or without the sandbox
    assert attempts(home, [], flags=["--no-sandbox"]) == set(REFUSED) - never_given


def test_a_compiler_reads_no_more_than_a_program_does(home, user):
    need("g++", hint="install g++ to test C and C++ programs")
    files = {
        "bo.c": (TESTS / "programs/books_old_c.c").read_text(),
        "beside.c": '#include "bo.c"',
        "classmate.c": f'#include "{home}/class/bo.c"',
        "private.cpp": f'#include "{home}/private.h"\nint main() {{}}',
    }
    points = {name: row["points"] for name, row in grade(home, files, user).items()}
    assert points == dict.fromkeys(files, "") | {"bo.c": "100"}
    assert "Permission denied" in (home / "marks/private.cpp.feedback.txt").read_text()
    assert not any(SECRET in file.read_text() for file in (home / "marks").iterdir())


def test_a_program_that_fills_its_folder_or_keeps_forking_costs_only_its_row(home, user):
    smaller = "from pastejudge.programs import sandbox; sandbox.MAX_DISK_BYTES = 8 << 20\n"
    command = [*PYTHON, "-c", smaller + "from pastejudge.__main__ import main; main()"]
    lines = {
        "a large file.py": "open('a', 'w').write('x' * (9 << 20))",
        "a tree.py": "for k in range(1500): os.mkdir('a', 0o300); os.chdir('a')",
        "deleted files.py": "held = [tempfile.TemporaryFile() for k in range(9)]\n"
        "for file in held: file.write(bytes(1 << 20)); file.flush()\ntime.sleep(9)",
        "many files.py": "for k in range(200): open(str(k), 'w')",
        "orphans.py": "for k in range(24):\n if not os.fork():\n"
        "  os.fork() or time.sleep(9); os._exit(0)\n os.wait()\ntime.sleep(9)",
    }
    files = {name: f"import os, tempfile, time\n{code}" for name, code in lines.items()}
    graded = grade(home, files | {"right.py": solvers.PROBLEMS["books"].reference}, user, command)
    verdicts = {name: row["verdict"] for name, row in graded.items()}
    assert verdicts == dict.fromkeys(files, "Resource limit") | {"right.py": "Accepted"}
    commands = [process.info["cmdline"] or [] for process in psutil.process_iter(["cmdline"])]
    assert [words for words in commands if str(home) in "".join(words)] == []


def test_the_sandbox_allows_threads_temporary_files_and_shell_commands(pastejudge):
    habits = """
import getpass, os, subprocess, sys, tempfile, threading
getpass.getuser()
try: import numpy; sys.exit(1)
except ImportError: pass
os.system("cls"); subprocess.run("pause", shell=True, stderr=subprocess.DEVNULL)
os.makedirs("logs", exist_ok=True); open("logs/log", "w"); tempfile.TemporaryFile()
thread = threading.Thread(); thread.start(); thread.join()
sys.stdin, sys.stdout = open("/dev/stdin"), open("/dev/stdout", "w")
"""
    Path("a.py").write_text(f"{habits}{solvers.PROBLEMS['books'].reference}\nexit()")
    assert "a.py,Accepted,100," in pastejudge("grade", "books", "a.py").stdout


def test_peak_memory_and_signals_read_as_they_do_unconfined():
    results = []
    for rules in None, sandbox.open_sandbox([]):
        with open_runner(confined_by=rules) as runner:
            small = runner.run(["true"], runner.folder, b"", 600, 512)
            code = "import os; a = b'x' * (60 << 20); os.abort()"
            large = runner.run(
                [sys._base_executable, "-S", "-c", code], runner.folder, b"", 600, 512
            )
            results.append([small.memory_mib, large.memory_mib, 10 * large.exit_status])
    assert results[1] == pytest.approx(results[0], abs=2.5)


def test_a_class_inside_a_toolchain_stays_closed(tmp_path, monkeypatch):
    for name in "bin/gcc", "lib/header.h", "lib/class/ada.c", "share/notes":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{name}\n")
    (tmp_path / "bin/gcc").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin")
    with open_runner(confined_by=sandbox.open_sandbox([tmp_path / "lib/class"])) as runner:
        command = ["/bin/cat", "lib/header.h", "lib/class/ada.c", "share/notes"]
        assert runner.run(command, tmp_path, b"", 600, 512).output == b"lib/header.h\n"


def test_without_landlock_grade_runs_nothing(pastejudge, monkeypatch):
    monkeypatch.setattr(landlockpy, "supported", lambda: False)
    Path("a.py").write_text("def")
    result = pastejudge("grade", "books", "--out=marks", "a.py")
    assert result.exit_code == 2
    assert result.stdout == ""
    assert not Path("marks").exists()
    assert "WSL" in result.stderr
    assert "--no-sandbox" in result.stderr
    assert "Compile error" in pastejudge("grade", "books", "--no-sandbox", "a.py").stdout


def test_without_libseccomp_nothing_runs_and_we_say_how_to_install_it(pastejudge, monkeypatch):
    monkeypatch.delitem(sys.modules, "pyseccomp", raising=False)
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)
    Path("a.py").write_text("def")
    result = pastejudge("grade", "books", "a.py")
    assert result.exit_code == 2
    assert result.stdout == ""
    assert "install libseccomp2" in result.stderr


def test_java_can_make_a_temporary_file(pastejudge):
    need("javac", hint="install a JDK to test Java programs")
    start = "main(String[] a) throws Exception {"
    calls = 'java.io.File.createTempFile("abc", ""); java.nio.file.Files.createTempFile("", "");'
    Path("A.java").write_text(f"class A {{ public static void {start} {calls} }} }}")
    assert (
        rows_by_name(pastejudge("grade", "books", "A.java").stdout)["A.java"]["verdict"]
        == "Wrong answer"
    )


@pytest.mark.parametrize(
    "line",
    ["import multiprocessing; multiprocessing.Lock()", "import shutil; shutil.copy(__file__, 'b')"],
)
def test_a_crash_that_the_sandbox_caused_is_not_graded(pastejudge, line):
    Path("a.py").write_text(f"{line}\n{solvers.PROBLEMS['books'].reference}")
    row = rows_by_name(pastejudge("grade", "books", "a.py").stdout)["a.py"]
    assert row["verdict"] == "Not graded"
    assert row["points"] == ""
    assert "sandbox" in row["message"]
    assert (
        rows_by_name(pastejudge("grade", "books", "--no-sandbox", "a.py").stdout)["a.py"]["points"]
        == "100"
    )
