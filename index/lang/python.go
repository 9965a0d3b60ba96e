package lang

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	grammar "github.com/tree-sitter/tree-sitter-python/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

//go:embed python.scm
var pythonQuery string

var python = &Language{
	Name:         "python",
	Aliases:      []string{"py", "python3", "pycon"},
	Extensions:   []string{".py", ".pyi", ".pyw", ".ipynb"},
	Interpreters: []string{"python"},
	Headers:      []string{".pyi"},
	FolderStem:   "__init__",
	Markers:      []string{"requirements.txt", "pyproject.toml", "setup.py", "Pipfile"},
	BuildFiles:   []string{"setup.py", "noxfile.py", "manifest.in"},
	Generated:    []string{"_pb2.py"},
	TestStems:    []string{"conftest"},
	Grammar:      &syntax.Grammar{Language: grammar.Language, Queries: []string{pythonQuery}, References: references("python")},
	Tests:        TestMarks{Prefixes: []string{"test"}},
	Imports:      &imports.Rules{Unit: imports.FileOrFolder("__init__"), Resolve: resolvePython},
	Constructors: []string{"__init__", "__new__"},
}

func resolvePython(from imports.Importer, written string) []int32 {
	name := strings.TrimLeft(written, ".")
	if dots := len(written) - len(name); dots > 0 {
		return from.LongestBelow(path.Join(from.Dir(), strings.Repeat("../", dots-1)), imports.Slashed(name))
	}
	top, _, _ := strings.Cut(name, ".")
	isRoot := func(dir string) bool { return isPythonRoot(from, dir, pythonLibrary()[top]) }
	return imports.Longest(imports.Slashed(written), func(name string) []int32 { return from.EndingBelow(name, isRoot) })
}

// isPythonRoot reports whether dir, which is empty or ends in a slash, may be on the importer's sys.path.
func isPythonRoot(from imports.Importer, dir string, isStandard bool) bool {
	has := func(name string) bool { return from.Has(dir + name) }
	below, isAbove := strings.CutPrefix(from.Path, dir)
	switch next, _, isDeeper := strings.Cut(below, "/"); {
	case dir != "" && has("__init__.py"): // a package's modules go by its name
		return false
	case isStandard: // only what is beside a script, or beside the importer's package, hides the standard library
		return isAbove && (!isDeeper || has(next+"/__init__.py"))
	}
	isProject := slices.ContainsFunc([]string{"pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile", "manage.py"}, has)
	return isAbove || isProject || slices.Contains([]string{"src", "lib", "python"}, path.Base(dir))
}

// The modules of the standard library that a project may well have a namesake of.
var pythonLibrary = sync.OnceValue(func() map[string]bool {
	return text.Set(`abc argparse array ast asyncio base64 bisect builtins bz2 calendar cmd code codecs collections concurrent configparser
contextlib copy csv ctypes curses dataclasses datetime dbm decimal difflib dis doctest email encodings enum errno fnmatch fractions
functools gc getpass gettext glob gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools json keyword locale logging
lzma mailbox math mimetypes mmap multiprocessing numbers operator os pathlib pdb pickle pkgutil platform pprint profile queue random re
resource sched secrets select selectors shelve shlex shutil signal site smtplib socket sqlite3 ssl stat statistics string struct
subprocess sys sysconfig syslog tarfile tempfile textwrap threading time timeit token tokenize tomllib trace traceback types typing
unicodedata unittest urllib uuid venv warnings wave weakref webbrowser xml zipfile zlib zoneinfo`)
})
