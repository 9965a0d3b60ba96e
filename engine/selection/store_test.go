package selection

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"ctxpan/engine"
	"ctxpan/engine/pack"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func scratchStore(t *testing.T) Store {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "CTXPAN_CACHE_DIR", "CTXPAN_STATE_DIR"} {
		t.Setenv(name, filepath.Join(home, name))
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(root))
	return Store{root}
}

func TestWhatIsSavedIsLoaded(t *testing.T) {
	store := scratchStore(t)
	saved := Selection{
		Task: "two\nlines", Pins: []Pin{{Path: "a.go", Lines: span(2, 3), Definition: "A", Seen: LineHashes{1, 2, 3, 4}}},
		Excludes: []string{"x"}, Details: map[string]pack.Detail{"a.go": pack.Outline}, MinRelevance: new(0.0), Budget: 900, Bare: true,
	}
	must(t, store.Save("bug #12 価格", saved))
	if loaded, err := store.Load("bug #12 価格"); err != nil || !reflect.DeepEqual(loaded, saved) {
		t.Errorf("loaded %+v, %v", loaded, err)
	}
	for _, name := range []string{"", "last", "../x", ".hidden", `a\b`, "a\nb", strings.Repeat("n", 300)} {
		if store.Save(name, saved) == nil {
			t.Errorf("saved under %q", name)
		}
	}
}

func TestABadFileIsNamedAndLeftAlone(t *testing.T) {
	store := scratchStore(t)
	must(t, store.Save("x", Selection{}))
	path, _ := store.path(namedFolder, "x.json")
	for content, want := range map[string]string{
		`{"version": 2, "selection": []}`: "needs a newer ctxpan", `{"selection": {}}`: "no format version", `{"version": 1, "sel`: "damaged",
		`{"version": 1, "selection": {"pins": [{"path": "a", "lines": {"start": -1, "end": 2}}]}}`: "impossible lines",
	} {
		must(t, os.WriteFile(path, []byte(content), 0o600))
		if _, err := store.Load("x"); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) || !store.Has("x") {
			t.Errorf("%s gave %v, want %s", content, err, want)
		}
	}
}

func TestWindowsDoNotReplaceEachOthersWork(t *testing.T) {
	store := scratchStore(t)
	var windows sync.WaitGroup
	for i := range 8 {
		draft := store.NewDraft()
		windows.Go(func() {
			draft.Set(Selection{Task: fmt.Sprint(i)})
			draft.Set(Selection{})
			if err := draft.Flush(); err != nil || store.Remember(t.Context(), fmt.Sprint(i)) != nil {
				t.Error("cannot save", err)
			}
		})
	}
	windows.Wait()
	if tasks, err := store.Tasks(); err != nil || len(tasks) != 8 || len(store.List()) != 8 {
		t.Errorf("%d drafts and the tasks %v (%v), want 8 of each", len(store.List()), tasks, err)
	}
}

func TestPinsFollowTheirCode(t *testing.T) {
	const source = "def first():\n    return 1\n\n\ndef second():\n    total = 2\n    print(total)\n"
	for _, c := range []struct{ name, script, want string }{
		{"definition grows at its end", `echo '    return total' >>a.py`, "a.py:5-8"},
		{"definition moved and edited", `printf 'def second():\n    pass\n\n\ndef first():\n    return 1\n' >a.py`, "a.py:1-2"},
		{"definition renamed", `sed s/second/other/ a.py >t; mv t a.py`, "a.py:5-7"},
		{"saved with CRLF", `printf '\r\n' | cat - a.py | awk '{printf "%s\r\n", $1 == "\r" ? "" : $0}' >t; mv t a.py`, "a.py:6-8"},
		{"file renamed and edited", `{ echo 'import os'; cat a.py; } >b.py; rm a.py`, "b.py:6-8"},
		{"file moved", `mkdir lib; mv a.py lib`, "lib/a.py:5-7"},
		{"definition deleted", `head -2 a.py >t; mv t a.py`, ""},
		{"file deleted, beside an old copy", `rm a.py`, ""},
	} {
		for _, setUp := range []string{"true", "git init -q && git add . && git -c user.name=T -c user.email=t@example.com commit -qm one"} {
			t.Run(c.name, func(t *testing.T) {
				root := scratchStore(t).Root
				run := func(script string) {
					cmd := exec.Command("sh", "-c", script)
					cmd.Dir = root
					must(t, cmd.Run())
				}
				must(t, os.WriteFile(filepath.Join(root, "a.py"), []byte(source), 0o600))
				run("cp a.py copy.py && " + setUp)
				e, err := engine.Open(t.Context(), root)
				must(t, err)
				defer e.Close()
				seen, _, err := Selection{Pins: []Pin{{Path: "a.py", Lines: span(5, 7)}}}.Follow(t.Context(), e)
				must(t, err)
				run(c.script)
				now, notes, err := seen.Follow(t.Context(), e)
				must(t, err)
				if c.want == "" && (now.Request().Pins != nil || !slices.Equal(notes, []string{"pinned a.py:5-7 is missing"})) || c.want != "" && fmt.Sprint(now.Request().Pins) != "["+c.want+"]" {
					t.Errorf("the pins are %v, with the notes %q; want %q", now.Request().Pins, notes, c.want)
				}
			})
		}
	}
}
