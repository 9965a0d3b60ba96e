// Package enginetest drives the Engine from outside, on real git repositories.
package enginetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"ctxpan/engine"
	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
)

// project is a git repository with a home and cache of its own.
type project struct {
	tb   testing.TB
	root string
}

func newProject(tb testing.TB) *project {
	tb.Helper()
	home := tb.TempDir()
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home, "CTXPAN_CACHE_DIR": filepath.Join(home, "cache"), "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "Test", "GIT_AUTHOR_EMAIL": "test@example.com", "GIT_COMMITTER_NAME": "Test", "GIT_COMMITTER_EMAIL": "test@example.com",
	} {
		tb.Setenv(name, value)
	}
	p := &project{tb, tb.TempDir()}
	p.git("init", "-qb", "main")
	return p
}

func newShop(tb testing.TB) *project {
	tb.Helper()
	p := newProject(tb)
	p.check(os.CopyFS(p.root, os.DirFS("../../testdata/shop")))
	p.commit("Open the shop")
	return p
}

func (p *project) check(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatal(err)
	}
}

func (p *project) git(args ...string) string {
	p.tb.Helper()
	out, err := exec.Command("git", append([]string{"-C", p.root}, args...)...).CombinedOutput()
	if err != nil {
		p.tb.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (p *project) commit(subject string) {
	p.git("add", "-A")
	p.git("commit", "-qm", subject, "--allow-empty")
}

func (p *project) path(name string) string { return filepath.Join(p.root, name) }

func (p *project) write(name, content string) {
	p.tb.Helper()
	p.check(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.check(os.WriteFile(p.path(name), []byte(content), 0o666))
}

func (p *project) open() *engine.Engine {
	p.tb.Helper()
	e, err := engine.Open(p.tb.Context(), p.root)
	p.check(err)
	p.tb.Cleanup(e.Close)
	return e
}

// pack answers as a new process would.
func (p *project) pack(request retrieve.Request, options pack.Options) *retrieve.Result {
	p.tb.Helper()
	e := p.open()
	defer e.Close()
	result, err := e.Pack(p.tb.Context(), request, options)
	p.check(err)
	return result
}

// packAfresh answers from an index that is built for the purpose.
func (p *project) packAfresh(request retrieve.Request, options pack.Options) *retrieve.Result {
	p.tb.Helper()
	defer p.tb.Setenv("CTXPAN_CACHE_DIR", os.Getenv("CTXPAN_CACHE_DIR"))
	p.tb.Setenv("CTXPAN_CACHE_DIR", p.tb.TempDir())
	return p.pack(request, options)
}

func (p *project) search(task string) *retrieve.Result {
	p.tb.Helper()
	return p.pack(retrieve.Request{Task: task}, roomy)
}

var roomy = pack.Options{Budget: 8000}

func paths(files []retrieve.File) (names []string) {
	for _, file := range files {
		names = append(names, file.Path)
	}
	return names
}
