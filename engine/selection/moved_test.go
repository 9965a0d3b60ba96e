package selection

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"ctxpan/engine"
	"ctxpan/index"
)

func shell(t *testing.T, dir, script string) {
	t.Helper()
	const commit = `commit() { git init -q "$1" && git -C "$1" add . && git -C "$1" -c user.name=T -c user.email=t@example.com commit -q --allow-empty -m "$1"; }; `
	cmd := exec.Command("sh", "-ec", commit+script)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", script, err, out)
	}
}

func TestSelectionsFollowAMovedCheckout(t *testing.T) {
	for _, c := range []struct {
		name, before, after string
		follows             bool
	}{
		{"moved", "commit a", "mv a b", true},
		{"moved, with later commits", "commit a", "mv a b; commit b", true},
		{"cloned, and the old one deleted", "commit a", "git clone -q a b; rm -rf a", true},
		{"a linked work tree moved", "commit m; git -C m worktree add -q ../a", "git -C m worktree move ../a ../b", true},
		{"cloned, with the old one still there", "commit a", "git clone -q a b", false},
		{"another repository", "commit a", "rm -rf a; commit b", false},
		{"another work tree", "commit b; git -C b worktree add -q ../a", "git -C b worktree remove ../a", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := scratchStore(t).Root
			old, moved := Store{filepath.Join(dir, "a")}, Store{filepath.Join(dir, "b")}
			shell(t, dir, c.before)
			must(t, old.Save("work", Selection{Task: "refunds"}))
			must(t, old.Share(Selection{Excludes: []string{"legacy"}}))
			shell(t, dir, c.after)
			shared, err := moved.Shared()
			must(t, err)
			loaded, _ := moved.Load("work")
			if (loaded.Task == "refunds") != c.follows || (len(shared.Excludes) == 1) != c.follows || old.Has("work") == c.follows {
				t.Errorf("the new place has %+v and shares %+v; the old one has %q", loaded, shared, old.Names())
			}
		})
	}
}

func TestMovedSelectionsReplaceNoneAndMoveBack(t *testing.T) {
	dir := scratchStore(t).Root
	a, b := Store{filepath.Join(dir, "a")}, Store{filepath.Join(dir, "b")}
	shell(t, dir, "commit a; git clone -q a b")
	must(t, a.Save("work", Selection{Task: "from a"}))
	must(t, b.Save("work", Selection{Task: "from b"}))
	check := func(store Store) {
		t.Helper()
		for name, want := range map[string]string{"work": "from b", "work-moved": "from a"} {
			if got, err := store.Load(name); got.Task != want {
				t.Errorf("%s is %q, %v; want %q", name, got.Task, err, want)
			}
		}
	}
	shell(t, dir, "rm -rf a")
	check(b)
	shell(t, dir, "mv b a")
	check(a)
}

// The files are as ffbb4ad wrote them, with no word of whose they are.
func TestFormat1OpensEvenAfterAMove(t *testing.T) {
	dir := scratchStore(t).Root
	old, moved := Store{filepath.Join(dir, "a")}, Store{filepath.Join(dir, "b")}
	state, err := old.path()
	must(t, err)
	must(t, os.CopyFS(state, os.DirFS("../../testdata/released/selections-1")))
	must(t, os.CopyFS(old.Root, os.DirFS("../../testdata/shop")))
	shell(t, dir, "commit a")
	e, err := engine.Open(t.Context(), old.Root)
	must(t, err)
	must(t, e.With(t.Context(), func(*index.Snapshot) error { return nil }))
	e.Close()
	shell(t, dir, "mv a b")

	for _, name := range []string{"coupons", Last} {
		s, err := moved.Load(name)
		must(t, err)
		got := fmt.Sprintln(s.Task, s.Pins, s.Pins[1].Definition, s.Excludes, s.Within, s.Intent, s.Role, s.Cycles, *s.MinRelevance, s.Budget, s.Format, s.Tokenizer)
		const want = "coupon discount [cart/cart.go reports/revenue.py:11-18] RevenueReport.by_month [legacy] [cart reports] bug_fix qa 2 0.1 4000 markdown o200k_base\n"
		if got != want || len(s.Tree) == 0 || len(s.Pins[0].Seen) == 0 {
			t.Errorf("%s is %s", name, got)
		}
	}
	if tasks, err := moved.Tasks(); !slices.Equal(tasks, []string{"coupon discount"}) {
		t.Errorf("the tasks are %q, %v", tasks, err)
	}
	if shared, err := moved.Shared(); len(shared.Pins) != 2 {
		t.Errorf("agents have %+v, %v", shared, err)
	}
}
