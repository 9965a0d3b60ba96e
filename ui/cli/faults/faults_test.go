//go:build unix

// Package faults_test kills, starves and races the real program, and damages what it stores.
package faults_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"ctxpan/engine/selection"
	"ctxpan/ui/cli"
)

var kills = flag.Int("kills", 8, "how often to kill the program")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ctxpan": func() { os.Exit(cli.Run(os.Args[1:])) }})
}

type world struct {
	t           *testing.T
	root, cache string
}

var packArgs = []string{"pack", "password reset emails never arrive", "--format", "json", "--explain"}

func newWorld(t *testing.T) world {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CTXPAN_STATE_DIR"} {
		t.Setenv(name, home)
	}
	w := world{t, t.TempDir(), t.TempDir()}
	w.check(os.CopyFS(w.root, os.DirFS("../../../testdata/shop")))
	for i := range 150 {
		w.edit(i, 0)
	}
	w.git("init", "-qb", "main")
	w.git("add", ".")
	w.git("commit", "-qm", "Open the shop")
	return w
}

func (w world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w world) git(args ...string) {
	w.t.Helper()
	w.check(exec.Command("git", append([]string{"-C", w.root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).Run())
}

func (w world) edit(file, version int) {
	code := strings.Repeat(fmt.Sprintf("def reset_email_%d_%d(password):\n    return send(password)\n\n", file, version), 1+(file+version)%20)
	if err := os.WriteFile(filepath.Join(w.root, fmt.Sprintf("job%d.py", file)), []byte(code), 0o666); err != nil {
		w.t.Error(err)
	}
}

func (w world) command(cache string, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = w.root, append(os.Environ(), "CTXPAN_CACHE_DIR="+cache)
	return cmd
}

func (w world) pack(cache string) string {
	w.t.Helper()
	out, err := w.command(cache, append([]string{"ctxpan"}, packArgs...)...).Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		w.t.Errorf("%v: %s", err, exit.Stderr)
	}
	return string(out)
}

func (w world) answersAsFresh(after string) {
	w.t.Helper()
	if got, want := w.pack(w.cache), w.pack(w.t.TempDir()); got != want || !strings.Contains(got, "<file path=") {
		w.t.Fatalf("after %s the answer was\n%.2000s\nand a fresh index gave\n%.2000s", after, got, want)
	}
}

func TestKilledAtAnyMoment(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(8, 8))
	root, err := filepath.EvalSymlinks(w.root)
	w.check(err)
	w.check(selection.Store{Root: root}.Save("saved", selection.Selection{Task: "coupon discount", Budget: 900}))
	started := time.Now()
	w.pack(w.cache)
	longest, killed := time.Since(started), 0
	for round := 0; killed < *kills && round < 20**kills; round++ {
		if random.IntN(4) == 0 {
			w.check(os.RemoveAll(w.cache))
		}
		for range 1 + random.IntN(60) {
			w.edit(random.IntN(150), round+1)
		}
		cmd := w.command(w.cache, append([]string{"ctxpan"}, packArgs...)...)
		w.check(cmd.Start())
		delay := time.Duration(random.Int64N(int64(longest)))
		time.Sleep(delay)
		_ = cmd.Process.Kill()
		// The range follows the machine's load, so that about two kills in three come in time.
		if cmd.Wait() == nil {
			longest -= longest / 10
		} else {
			killed, longest = killed+1, longest+longest/20
			w.answersAsFresh("a kill at " + delay.String())
		}
	}
	if killed < *kills {
		t.Errorf("only %d kills came in time", killed)
	}
	if out, err := w.command(w.cache, "ctxpan", "pack", "--selection", "saved").CombinedOutput(); err != nil || !strings.Contains(string(out), "coupon discount\n</user>") {
		t.Errorf("the saved selection gave %v: %s", err, out)
	}
}

func TestAnyCacheFileDamaged(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(9, 9))
	want := w.pack(w.cache)
	for _, pattern := range []string{"manifests/*", "graphs/*", "histories/*", "catalogues/*", "*/outlines", "*/*.zap", "*/*.bolt", "*/*-*"} {
		for name, damage := range map[string]func([]byte) []byte{
			"emptied": func([]byte) []byte { return nil },
			"cut":     func(data []byte) []byte { return data[:len(data)/2] },
			"garbled": func(data []byte) []byte {
				for range min(len(data), 1+len(data)/100) {
					data[random.IntN(len(data))] ^= 0x55
				}
				return data
			},
		} {
			damaged := 0
			w.check(filepath.WalkDir(w.cache, func(path string, entry fs.DirEntry, err error) error {
				if matches, _ := filepath.Match(pattern, filepath.Base(filepath.Dir(path))+"/"+entry.Name()); err != nil || !matches || entry.IsDir() {
					return err
				}
				data, err := os.ReadFile(path)
				damaged++
				return errors.Join(err, os.WriteFile(path, damage(data), 0o600))
			}))
			if pattern != "*/*-*" {
				w.check(os.RemoveAll(filepath.Join(w.cache, "queries")))
			}
			if pattern == "catalogues/*" { // only an update reads them
				w.edit(1, damaged+len(name))
				w.answersAsFresh(name + " catalogues")
				want = w.pack(w.cache)
			}
			if got := w.pack(w.cache); got != want || damaged == 0 {
				t.Fatalf("%d files %s %s, and the answer was\n%.2000s", damaged, pattern, name, got)
			}
		}
	}
}

func TestAnotherVersionsIndex(t *testing.T) {
	w := newWorld(t)
	w.pack(w.cache)
	stores, _ := filepath.Glob(filepath.Join(w.cache, "index", "*", "v[0-9]*"))
	old := filepath.Join(filepath.Dir(stores[0]), "v0")
	w.check(os.Rename(stores[0], old))
	w.edit(1, 1)
	w.answersAsFresh("a change of version")
	if _, err := os.Stat(old); err == nil {
		t.Error("the old index was left behind")
	}
}

func TestNoRoomToWrite(t *testing.T) {
	w := newWorld(t)
	for _, blocks := range []string{"0", "40", "100"} {
		w.check(os.RemoveAll(w.cache))
		out, err := w.command(w.cache, "sh", "-c", "trap '' XFSZ; ulimit -f "+blocks+"; exec ctxpan index").CombinedOutput()
		if exit, failed := errors.AsType[*exec.ExitError](err); !failed || exit.ExitCode() != 2 || !strings.Contains(string(out), "cannot write the index") {
			t.Errorf("with %s blocks: %v: %s", blocks, err, out)
		}
		w.answersAsFresh("a full disk")
	}
}

func TestProcessesAndAnEditorAtOnce(t *testing.T) {
	w := newWorld(t)
	w.git("checkout", "-qb", "other")
	for i := range 40 {
		w.edit(i, 99)
	}
	w.git("commit", "-qam", "Change the jobs")
	var all sync.WaitGroup
	for range 3 {
		all.Go(func() {
			for range 6 {
				w.pack(w.cache)
			}
		})
	}
	for i := range 12 {
		w.edit(100+i%3, i)
		if i%3 == 0 {
			w.git("checkout", "-q", []string{"main", "other"}[i%2])
		}
		time.Sleep(40 * time.Millisecond)
	}
	all.Wait()
	w.answersAsFresh("working at once")
}
