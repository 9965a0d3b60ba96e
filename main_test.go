package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the real program on the PATH of every test in this package, as "ctxpan".
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ctxpan": main})
}

// isolated returns an environment that keeps the program and git inside dir.
func isolated(dir string) []string {
	home := filepath.Join(dir, "home")
	return []string{
		"HOME=" + home, "XDG_CONFIG_HOME=" + filepath.Join(home, ".config"), "CLAUDE_CONFIG_DIR=" + filepath.Join(home, ".claude"),
		"CTXPAN_CACHE_DIR=" + filepath.Join(home, "cache"), "CTXPAN_STATE_DIR=" + filepath.Join(home, "state"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + dir,
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

// TestScripts runs testdata/script/*.txtar. Beside the usual commands, a script has:
//
//	shop            commit a copy of testdata/shop in $WORK/shop, and go there
//	status N CMD…   run a command, which must exit with N
//	json FILE       check that a file, or stdout, is JSON
//	unescape FILE…  replace a file's one line with the bytes that it spells as a Go string
func TestScripts(t *testing.T) {
	shop, err := filepath.Abs("testdata/shop")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, isolated(env.WorkDir)...)
			return os.MkdirAll(env.Getenv("HOME"), 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"shop": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Check(os.CopyFS(ts.MkAbs("shop"), os.DirFS(shop)))
				ts.Check(ts.Chdir("shop"))
				for _, args := range [][]string{{"init", "-q"}, {"checkout", "-qb", "main"}, {"add", "."}, {"commit", "-qm", "Open the shop"}} {
					ts.Check(ts.Exec("git", args...))
				}
			},
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				code := 0
				if exit, failed := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); failed {
					code = exit.ExitCode()
				}
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit code %d, want %s", code, args[0])
				}
			},
			"unescape": func(ts *testscript.TestScript, _ bool, args []string) {
				for _, name := range args {
					content, err := strconv.Unquote(`"` + strings.TrimSpace(ts.ReadFile(name)) + `"`)
					ts.Check(err)
					ts.Check(os.WriteFile(ts.MkAbs(name), []byte(content), 0o600))
				}
			},
			"json": func(ts *testscript.TestScript, _ bool, args []string) {
				if !json.Valid([]byte(ts.ReadFile(args[0]))) {
					ts.Check(fmt.Errorf("%s is not JSON", args[0]))
				}
			},
		},
	})
}
