import type { LibraryType } from "../../syntax/rules.ts";

export const STANDARD_MODULES: ReadonlySet<string> = new Set(
  `abc aifc argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect builtins bz2
  cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall concurrent
  configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal
  difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch
  fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html
  http imaplib imghdr imp importlib inspect io ipaddress itertools json keyword linecache locale logging lzma
  mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt
  ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil
  platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pyexpat queue
  quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil
  signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 ssl stat statistics string stringprep struct
  subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap threading
  time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle types typing unicodedata
  unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp
  zipfile zipimport zlib zoneinfo`.split(/\s+/),
);

/** What strings, collections, files, dates, cursors and patterns have. */
export const COMMON_MEMBERS: ReadonlySet<string> = new Set(
  `add append clear close copy count decode discard encode endswith extend find flush format get group index insert items
  join keys lower match open pop read readline remove replace reverse search seek set setdefault sort split startswith strip
  sub update upper values write difference intersection union isoformat strftime execute fetchall fetchone __enter__ __exit__
  __get__`.split(/\s+/),
);

const SEQUENCE: LibraryType = {
  call: "list<*$0>",
  methods: { pop: "0", popleft: "0", copy: "self", union: "self", difference: "self", intersection: "self" },
};
const MAPPING: LibraryType = {
  call: "$0",
  methods: {
    get: "1|$1",
    pop: "1|$1",
    setdefault: "1|$1",
    copy: "self",
    keys: "list<0>",
    values: "list<1>",
    items: "list<tuple<0,1>>",
  },
};
const ITERATOR: LibraryType = { methods: { __next__: "0", __anext__: "0" } };
const MANAGER: LibraryType = { methods: { __enter__: "0", __aenter__: "0" } };
const SAME: LibraryType = { call: "$0" };
const ONE_OF: LibraryType = { call: "*$0" };

function all(names: string, type: LibraryType): Record<string, LibraryType> {
  return Object.fromEntries(names.split(" ").map((name) => [name, type]));
}

/** The parts of the standard library through which the repository's own types pass. */
export const LIBRARY: Record<string, LibraryType> = {
  ...all("list List set Set frozenset FrozenSet deque Deque Sequence MutableSequence Collection", SEQUENCE),
  ...all("sorted reversed iter", SEQUENCE),
  ...all("dict Dict Mapping MutableMapping OrderedDict DefaultDict WeakValueDictionary", MAPPING),
  ...all("Iterator Iterable Generator AsyncIterator AsyncIterable AsyncGenerator", ITERATOR),
  ...all("ContextManager AbstractContextManager AsyncContextManager AbstractAsyncContextManager", MANAGER),
  ...all("copy deepcopy partial partialmethod staticmethod classmethod replace proxy", SAME),
  ...all("min max choice", ONE_OF),
  ...all("Awaitable Future Task", { awaited: "0", methods: { result: "0" } }),
  Coroutine: { awaited: "2" },
  tuple: { call: "list<*$0>" },
  defaultdict: { ...MAPPING, call: "dict<str,new $0>" },
  next: { call: "*$0|$1" },
  filter: { call: "list<*$1>" },
  chain: { call: "list<*$0|*$1|*$2>" },
  enumerate: { call: "list<tuple<int,*$0>>" },
  zip: { call: "list<tuple<*$0,*$1,*$2>>" },
  closing: { call: "ContextManager<$0>" },
  Queue: { methods: { get: "0", get_nowait: "0" } },
};
